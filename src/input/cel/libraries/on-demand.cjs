// A call is synchronous, so `require` is the only way to load a package no sooner than an expression needs it.
exports.ipaddr = () => require('ipaddr.js');
exports.parseSemver = () => require('semver/functions/parse');
exports.yaml = () => require('yaml');
