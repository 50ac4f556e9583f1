// A call is synchronous, so `require` is the only way to load a package no sooner than it is needed.
let ipaddr, parseSemver, yaml;

exports.ipaddr = () => (ipaddr ??= require('ipaddr.js'));
exports.parseSemver = () => (parseSemver ??= require('semver/functions/parse'));
exports.yaml = () => (yaml ??= require('yaml'));
