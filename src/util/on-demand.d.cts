export function ipaddr(): typeof import('ipaddr.js');
export function parseSemver(): typeof import('semver').parse;
export function yaml(): typeof import('yaml');
