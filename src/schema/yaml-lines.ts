import { isObject, type Json, type JsonObject } from '../util/json.ts';

/** What cannot be seen, and what a terminal or a YAML parser would drop or refuse. JSON's own white space aside. */
const INVISIBLE = /(?![ \t\n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null|\.inf|\.nan)$)\.?[a-z_][\w.-]*$/i;

const hex = (char: string, digits: number): string => (char.codePointAt(0) ?? 0).toString(16).padStart(digits, '0');

/** JSON that is also YAML. The two have no escape in common for a character beyond U+FFFF. */
export const visibleJson = (value: Json, indent?: string): string =>
  JSON.stringify(value, null, indent).replace(INVISIBLE, (char) => (char.length > 1 ? char : `\\u${hex(char, 4)}`));

const scalar = (value: Json): string =>
  typeof value === 'string' && PLAIN.test(value)
    ? value
    : visibleJson(value).replace(INVISIBLE, (char) => `\\U${hex(char, 8)}`);

/** The lines of a list, each item a map. */
export const yamlItems = (items: readonly Json[], step = 2): string[] =>
  items.filter(isObject).flatMap((item) => yamlLines(item, step).map((line, i) => (i === 0 ? '- ' : '  ') + line));

/** Part of an XRD as block YAML. That holds only maps and plain words, which spares the server a YAML library. */
export function yamlLines(object: JsonObject, step = 2): string[] {
  return Object.entries(object).flatMap(([key, value = null]) => {
    if (typeof value !== 'object' || value === null) return [`${scalar(key)}: ${scalar(value)}`];
    const lines = Array.isArray(value) ? yamlItems(value, step) : yamlLines(value, step);
    return [`${scalar(key)}:`, ...lines.map((line) => ' '.repeat(step) + line)];
  });
}
