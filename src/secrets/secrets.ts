import type { FunctionRequest } from '../api/call.ts';
import { isObject, type Json } from '../util/json.ts';
import { once } from '../util/once.ts';
import { Finder, SHORTEST_SECRET, type Span, withoutSpans } from './finder.ts';
import { reportedIdentifiers, writtenByUser } from './in-the-open.ts';
import { isPlainWord, type Sensitivity, sensitivityOf } from './sensitivity.ts';
import { credentialsIn } from './shapes.ts';
import { type KeyedValue, valuesInRequest } from './sources.ts';
import { spellingsOf } from './spellings.ts';

/** No message is shown at this length. */
const LONGEST_MESSAGE = 16_384;
/** In data, a shorter value counts only as a whole word: the PIN 4711 is no part of an account's number. */
const SHORTEST_WITHIN_WORD = 8;

interface Known {
  text: string;
  sensitivity: Sensitivity;
}

/** The secret values of one call, wherever they came from. Nothing is gathered until a text has to be searched. */
export class Secrets {
  private readonly pending: (() => KeyedValue[])[];
  private readonly known = new Map<string, Known>();
  private readonly finder = new Finder<Known>();
  private readonly ofUser: () => Set<string>;
  private readonly reported: () => Set<string>;

  constructor(request: FunctionRequest) {
    this.pending = [() => valuesInRequest(request)];
    this.ofUser = once(() => writtenByUser(request.observed.composite.object));
    this.reported = once(() => reportedIdentifiers(request.observed));
  }

  /** For values that the call itself brings forth, such as those of a Secret that it composes. */
  learn(values: () => KeyedValue[]): void {
    this.pending.push(values);
  }

  /** Whether any known value is in there, in any spelling. */
  foundIn(json: Json | undefined): boolean {
    const finder = this.gathered();
    const holds = (value: Json | undefined): boolean => {
      if (Array.isArray(value)) return value.some(holds);
      if (isObject(value)) return Object.keys(value).some((key) => holds(key) || holds(value[key]));
      return (typeof value === 'string' || typeof value === 'number') && finder.find(`${value}`).length > 0;
    };
    return !finder.isEmpty && holds(json);
  }

  /** For a provider's words, which nothing depends on: every known value goes, and all that looks like a credential. */
  redactMessage(message: string): string {
    const read = message.slice(0, LONGEST_MESSAGE);
    return withoutSpans(read, [...this.gathered().find(message, read.length), ...credentialsIn(read)]);
  }

  /** For data that is to be shown. Hosts, user names and the like stay, as others depend on them. */
  redactData(text: string): string {
    if (text.length < SHORTEST_SECRET) return text;
    const shapes = credentialsIn(text);
    const spans = [...this.confidentialIn(text), ...(shapes.length > 0 && this.isUsersText(text) ? [] : shapes)];
    return spans.length > 0 ? withoutSpans(text, spans) : text;
  }

  holdsConfidential(text: string): boolean {
    return text.length >= SHORTEST_SECRET && this.confidentialIn(text).length > 0;
  }

  isUsersText(text: string): boolean {
    return this.ofUser().has(text);
  }

  private confidentialIn(text: string): Span[] {
    const isWithinWord = ({ start, end }: Span) => /[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(end));
    return this.gathered()
      .find(text)
      .filter(
        (it) => (it.end - it.start >= SHORTEST_WITHIN_WORD || !isWithinWord(it)) && this.isConfidential(it.meaning),
      );
  }

  private isConfidential({ text, sensitivity }: Known): boolean {
    if (sensitivity === 'Identifier' || this.isUsersText(text)) return false;
    // Hiding the engine "postgres" because the password is the same would only give that away.
    return (sensitivity === 'Credential' && !isPlainWord(text)) || !this.reported().has(text);
  }

  private gathered(): Finder<Known> {
    if (this.pending.length === 0) return this.finder;
    for (const [key, data] of this.pending.splice(0).flatMap((values) => values())) {
      const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
      const text = bytes.toString().trim();
      this.add(bytes, text, sensitivityOf(key, text));
      // A URI or a configuration file is seldom quoted whole.
      for (const { start, end } of credentialsIn(text)) {
        const part = Buffer.from(text.slice(start, end));
        this.add(part, part.toString(), 'Credential');
      }
    }
    return this.finder;
  }

  private add(bytes: Buffer, text: string, sensitivity: Sensitivity): void {
    if (text.length < SHORTEST_SECRET) return;
    const known = this.known.get(text) ?? { text, sensitivity };
    // A key that says what the value is outranks one that does not.
    if (known.sensitivity === 'Unclear' || sensitivity === 'Credential') known.sensitivity = sensitivity;
    if (this.known.has(text)) return;
    this.known.set(text, known);
    for (const spelling of spellingsOf(bytes, text)) this.finder.add(spelling, known);
  }
}
