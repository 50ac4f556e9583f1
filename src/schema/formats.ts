import { isIPv4, isIPv6 } from 'node:net';

type Format = (text: string) => boolean;

const fits =
  (pattern: RegExp, longest = Infinity): Format =>
  (text) =>
    text.length <= longest && pattern.test(text);

const uuid = (version = '\\h', variant = '\\h'): Format =>
  fits(new RegExp(`^\\h{8}-?\\h{4}-?${version}\\h{3}-?${variant}\\h{3}-?\\h{12}$`.replaceAll('\\h', '[0-9a-f]'), 'i'));

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && (new Date(text).toJSON()?.startsWith(text) ?? false);
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time);
}

/** Go's durations, or any text that has a number with a known unit in it. */
const DURATION =
  /^[+-]?0$|\d\.?(?:[nuµm]?s|m|h)$|\d[\t\n\f\r ]*(?:(?:[nuµm]?s|m|hr?|d|wk?)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i;

/** Kubernetes lets the numbers of an address start with zeros. */
const withoutZeros = (address: string): string => address.replace(/(?<![^.:])0+(?=[0-9a-f])/gi, '');
const isV6 = (text: string): boolean => isIPv6(text) && !text.includes('%');

function isCidr(text: string): boolean {
  const [, address = '', bits] = /^([^/]*)\/(\d+)$/.exec(withoutZeros(text)) ?? [];
  return Number(bits) <= (isIPv4(address) ? 32 : isV6(address) ? 128 : -1);
}

const LETTER = '[0-9\\p{S}\\p{L}]';
const BARE_HOST = new RegExp(`^${LETTER}-?${LETTER}*$`, 'u');
const LABEL = new RegExp(`^${LETTER}(?:[-0-9\\p{S}\\p{L}]*${LETTER})?$`, 'u');

function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (Buffer.byteLength(text) > 255 || labels.some((label) => Buffer.byteLength(label) > 63)) return false;
  if (labels.length === 1) return BARE_HOST.test(text);
  return labels.every((label) => LABEL.test(label)) && /^\p{L}{2,}$/u.test(labels.at(-1) ?? '');
}

const AUTHORITY = /^(?:[\w.:~!$&'()*+,;=%@-]*@)?(?:\[[\w:.%-]*\]|[\w.~!$&'()*+,;=<>"%\u0080-\uffff-]*)(?::\d*)?$/;

/** What Go takes as the target of a request: an absolute URI or an absolute path. */
function isUri(text: string): boolean {
  if (/[^ -~\u0080-\uffff]/.test(text)) return false;
  const [, scheme, rest = ''] = /^([a-z][a-z0-9+.-]*:)?([^?]*)/i.exec(text) ?? [];
  if (!rest.startsWith('/')) return scheme !== undefined || text === '*';
  const authority = (scheme && /^\/\/([^/]*)/.exec(rest)?.[1]) ?? '';
  return AUTHORITY.test(authority) && !/%(?![0-9a-f]{2})/i.test(rest);
}

const ATOM = "[\\w!#$%&'*+/=?^`{|}~\\u0080-\\uffff-]+";
const DOTTED = `${ATOM}(?:\\.${ATOM})*`;
const ADDRESS = `(?:${DOTTED}|"[^"\\\\\\n]+")@(?:${DOTTED}|\\[[0-9.]+\\])`;
const EMAIL = new RegExp(`^ *(?:${ADDRESS}|(?:"[^"]*" *|[^ "<>@,;:][^"<>@,;:]*)?<${ADDRESS}>) *(?:\\([^()]*\\) *)?$`);

const weighted = (digits: string, weigh: (digit: number, place: number) => number): number =>
  [...digits].reduce((sum, digit, place) => sum + weigh(digit === 'X' ? 10 : Number(digit), place), 0);

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && weighted(digits, (digit, place) => digit * (place + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{13}$/.test(digits) && weighted(digits, (digit, place) => digit * (place % 2 ? 3 : 1)) % 10 === 0;
}

const CARD =
  /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;

function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  const luhn = (digit: number, place: number) =>
    (digits.length - place) % 2 ? digit : digit * 2 - (digit > 4 ? 9 : 0);
  return CARD.test(digits) && weighted(digits, luhn) % 10 === 0;
}

function isMac(text: string): boolean {
  const isSpelt = /^(?:[0-9a-f]{2}([:-])(?:[0-9a-f]{2}\1)*[0-9a-f]{2}|(?:[0-9a-f]{4}\.)+[0-9a-f]{4})$/i.test(text);
  return isSpelt && [12, 16, 40].includes(text.replace(/\W/g, '').length);
}

const NAME = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const SHADE = '\\s*(?:1?[1-9]?\\d|10\\d|2[0-4]\\d|25[0-5])\\s*';

/**
 * The formats of text that the API server checks, as it checks them, which is often not as the RFCs or ajv-formats do.
 * It ignores hyphens in a format's name, and every format that is not listed.
 */
export const FORMATS: Record<string, Format> = {
  bsonobjectid: fits(/^[0-9a-f]{24}$/i),
  byte: (text) => text.length % 4 === 0 && /^[A-Za-z0-9+/]+={0,2}$/.test(text),
  cidr: isCidr,
  creditcard: isCreditCard,
  date: isDate,
  datetime: isDateTime,
  duration: fits(DURATION),
  email: fits(EMAIL, 1000),
  hexcolor: fits(/^#?(?:[0-9a-f]{3}){1,2}$/i),
  hostname: isHostname,
  ipv4: (text) => text.includes('.') && (isIPv4(withoutZeros(text)) || isV6(withoutZeros(text))),
  ipv6: isV6,
  isbn: (text) => isIsbn10(text) || isIsbn13(text),
  isbn10: isIsbn10,
  isbn13: isIsbn13,
  k8slongname: fits(new RegExp(`^${NAME}(?:\\.${NAME})*$`), 253),
  k8sshortname: fits(new RegExp(`^${NAME}$`), 63),
  mac: isMac,
  rgbcolor: fits(new RegExp(`^rgb\\(${SHADE},${SHADE},${SHADE}\\)$`)),
  ssn: fits(/^\d{3}[- ]\d\d[- ]\d{4}$/),
  uri: isUri,
  uuid: uuid(),
  uuid3: uuid('3'),
  uuid4: uuid('4', '[89ab]'),
  uuid5: uuid('5', '[89ab]'),
};
