// A call is synchronous, so `require` is the only way to load Ajv no sooner than a schema needs it.
module.exports = () => require('ajv');
