declare function loadAjv(): typeof import('ajv');
export = loadAjv;
