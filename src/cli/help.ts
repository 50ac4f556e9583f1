/** What `--help` prints below each command's options. */
export const HELP = {
  wait: `
Exit codes:
  0  applied, or with --for=delete gone
  1  failed, for --fail-after or at --timeout
  2  timed out
  3  unverified: no evidence can come
  4  anything else

Examples:
  git push && function-feedback wait -f orders.yaml
  function-feedback wait database/orders -n shop --timeout 10m
  function-feedback wait database/orders --generation 5
  function-feedback wait claim -l team=shop -o json
  function-feedback wait composition/databases
  function-feedback wait database/orders --for=delete`,

  status: `
Examples:
  function-feedback status -A
  function-feedback status database -n shop --all`,

  explain: `
Examples:
  function-feedback explain database/orders -n shop
  crossplane render xr.yaml composition.yaml functions.yaml | function-feedback explain`,

  check: `
Exit codes:
  0  no problem, though there may be warnings
  1  a problem
  4  anything else

Examples:
  function-feedback check apis/
  helm template . | function-feedback check -`,

  schema: `
Examples:
  function-feedback schema composition.yaml
  function-feedback schema --write composition.yaml xrd.yaml
  function-feedback schema --cluster-role apis/ | kubectl apply -f -`,
};
