// What the name of a field, or the form of a value, tells about it under any provider.

/** Where providers report what is really running, when the field itself is echoed early or not at all. */
export const TRUER_NAMES: readonly ((name: string) => string)[] = [
  (name) => `${name}Actual`,
  (name) => `current${name.charAt(0).toUpperCase()}${name.slice(1)}`,
  (name) => `${name}AsClauses`,
];

/** Maps whose keys are the user's own, so that no schema lists them. */
export const FREE_FORM_MAP = /^(data|metadata|appSettings)$|(tags|labels|annotations|variables)$/i;

/** Fields that may steer the provider or be secret. Where no schema tells, atProvider is not expected to gain them. */
export const WRITE_ONLY =
  /password|secret|token|private|userData|zipFile|finalSnapshot|^(region$|force|skip|apply|allow.*Upgrade|timeouts)/i;

/** Fields in which clouds keep neither the order nor the case that they are given. */
export const NORMALISED = /(ids|arns|groups|zones|ranges|blocks|actions|members|scopes|window|location|region)$/i;

/** Values that the cloud replaces with what they stand for. */
export const ALIAS = /^\$[a-z]+$|^(latest|-)$|^alias\/|^resolve:|(^|\/)family\/|\/latest$/i;

export const VERSION_RANGE = /^(\^|~>?|[<>]=?) ?v?\d/;

/** What a cloud shows in place of a secret. */
export const MASK = /^(\*+|<?\(?(redacted|sensitive)( value)?\)?>?)$/i;

/** What a cloud shows in place of a script or a document. */
export const DIGEST = /^[\da-f]{32,128}$|^[\w+/]{43}=$/;

/** Maps that hold nothing but the user's own marks on a resource. */
export const TAGS = /(^|\.)\w*([tT]ags|[lL]abels)(\.|\[|$)/;
