#!/bin/sh
# Waits with kubectl alone until the present generation of a Claim or XR is applied.
#
#   kubectl-wait.sh claim     database/orders -n shop
#   kubectl-wait.sh composite app/web -n shop
#
# Exits 0 when it is, and 1 after TIMEOUT seconds (by default 1800).
set -eu

case "${1:-}" in
claim | composite) field="${1}Generation" && shift ;;
*) echo "usage: $0 claim|composite TYPE/NAME [kubectl options]" >&2 && exit 2 ;;
esac
deadline=$(($(date +%s) + ${TIMEOUT:-1800}))

# The marker keeps its generation while a label or a new Composition revision is on its way, so the phase counts too.
is_applied() {
  report=$(kubectl get "$@" -o jsonpath="{.status.feedback.phase} {.status.feedback.applied.$field} {.metadata.generation}")
  echo "its phase is ${report%% *}"
  [ "$report" = "Applied $generation $generation" ]
}

# kubectl can only test for equality, and Crossplane raises the generation itself, so it is read afresh for each try.
while :; do
  generation=$(kubectl get "$@" -o jsonpath='{.metadata.generation}')
  said=$(kubectl wait "$@" --timeout=3s --for=jsonpath="{.status.feedback.applied.$field}=$generation" 2>&1) &&
    said=$(is_applied "$@") && break
  if [ "$(date +%s)" -ge "$deadline" ]; then
    echo "generation $generation is not applied: $said" >&2
    exit 1
  fi
  sleep 1
done
echo "generation $generation is applied"
