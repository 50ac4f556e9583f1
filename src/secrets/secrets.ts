import type { FunctionRequest, ResourceSelector } from '../api/call.ts';
import type { Program } from '../input/program.ts';
import { isObject, type Json } from '../util/json.ts';
import { once } from '../util/once.ts';
import { Finder, REDACTED, SHORTEST_SECRET, type Span, withoutSpans } from './finder.ts';
import { reportedIdentifiers, reportedMessages, writtenByUser } from './in-the-open.ts';
import { NamedSecrets } from './named.ts';
import { type Part, partsOf } from './parts.ts';
import { oneLine } from './quote.ts';
import { isPlainWord, type Sensitivity } from './sensitivity.ts';
import { credentialsIn } from './shapes.ts';
import { type KeyedValue, valuesInRequest } from './sources.ts';
import { spellingsOf } from './spellings.ts';

/** In data, a shorter value counts only as a whole word: the PIN 4711 is no part of an account's number. */
const SHORTEST_WITHIN_WORD = 8;

/** A shorter value whose key says nothing about it may be a name that is used elsewhere too. */
const SHORTEST_UNMISTAKABLE = 12;

interface Known {
  text: string;
  /** Empty for a value that a template made. */
  key: string;
  sensitivity: Sensitivity;
  /** It was found nowhere but in the Secrets and connection details that the Input itself writes. */
  isOwn: boolean;
}

/** The secret values of one call, wherever they came from. Nothing is gathered until a text has to be searched. */
export class Secrets {
  private readonly pending: (() => KeyedValue[])[];
  private readonly known = new Map<string, Known>();
  private readonly finder = new Finder<Known>();
  private readonly ofUser: () => Set<string>;
  private readonly reported: () => Set<string>;
  private readonly messages: () => Set<string>;

  private readonly named: NamedSecrets;

  /** To `requirements` are added the Secrets that a quoted message may hold a value of. */
  constructor(request: FunctionRequest, program: Program, requirements: Map<string, ResourceSelector>) {
    this.named = new NamedSecrets(request, requirements);
    this.pending = [() => valuesInRequest(request, program)];
    this.ofUser = once(() => writtenByUser(request.observed.composite.object));
    this.reported = once(() => reportedIdentifiers(request.observed));
    this.messages = once(() => reportedMessages(request));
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
    const line = oneLine(message);
    return withoutSpans(line, [...this.gathered().find(line), ...credentialsIn(line), ...this.named.findIn(message)]);
  }

  /** The same for the message of a condition that an object in the request reports. Any other text is left alone. */
  redactIfReported(message: string): string {
    if (message === '' || !this.messages().has(message)) return message;
    const redacted = this.redactMessage(message);
    return redacted === oneLine(message) ? message : redacted;
  }

  /** For data that is to be shown. Hosts, user names and the like stay, as others depend on them. */
  redactData(value: string | number): string | number {
    const text = `${value}`;
    if (text.length < SHORTEST_SECRET) return value;
    // A count or a size may well equal some setting that is kept in a Secret.
    if (typeof value === 'number')
      return this.confidentialIn(text).some(({ meaning }) => meaning.sensitivity === 'Credential') ? REDACTED : value;
    const shapes = credentialsIn(text);
    const spans = [...this.confidentialIn(text), ...(shapes.length > 0 && this.ofUser().has(text) ? [] : shapes)];
    return spans.length > 0 ? withoutSpans(text, spans) : text;
  }

  /** Says what `redactData` takes out of a value, without showing it. */
  describeIn(value: string | number): string {
    const [found] = this.confidentialIn(`${value}`);
    if (!found) return 'text that has the shape of a credential';
    return found.meaning.key ? `the value of the secret key ${found.meaning.key}` : 'a value that came from a secret';
  }

  /** For our own messages, whose quotes of the Input may look like a credential without being one. */
  redactValues(text: string): string {
    return withoutSpans(text, this.confidentialIn(text));
  }

  /** Whether a text holds a secret surely enough to refuse it. */
  isExposedBy(text: string): boolean {
    return this.confidentialIn(text).some(
      ({ meaning }) => meaning.sensitivity === 'Credential' || meaning.text.length >= SHORTEST_UNMISTAKABLE,
    );
  }

  get isEmpty(): boolean {
    return this.gathered().isEmpty;
  }

  private confidentialIn(text: string): (Span & { meaning: Known })[] {
    const isWithinWord = ({ start, end }: Span) => /[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(end));
    return this.gathered()
      .find(text)
      .filter(
        (it) => (it.end - it.start >= SHORTEST_WITHIN_WORD || !isWithinWord(it)) && this.isConfidential(it.meaning),
      );
  }

  private isConfidential({ text, sensitivity, isOwn }: Known): boolean {
    if (sensitivity === 'Identifier' || this.ofUser().has(text)) return false;
    // To write an open value into a Secret does not make it one. What the Input took from a secret is known from there.
    if (isOwn) return sensitivity === 'Credential' && !this.reported().has(text);
    // Hiding the engine "postgres" because the password is the same would only give that away.
    return (sensitivity === 'Credential' && !isPlainWord(text)) || !this.reported().has(text);
  }

  private gathered(): Finder<Known> {
    if (this.pending.length === 0) return this.finder;
    for (const value of this.pending.splice(0).flatMap((values) => values()))
      for (const part of partsOf(value)) this.add(part, value[0], value[2] ?? false);
    return this.finder;
  }

  private add({ bytes, text, sensitivity }: Part, key: string, isOwn: boolean): void {
    const known = this.known.get(text) ?? { text, key, sensitivity, isOwn };
    known.isOwn &&= isOwn;
    // A key that says what the value is outranks one that does not.
    if (known.sensitivity === 'Unclear' || sensitivity === 'Credential') known.sensitivity = sensitivity;
    if (this.known.has(text)) return;
    this.known.set(text, known);
    for (const spelling of spellingsOf(bytes, text)) this.finder.add(spelling, known);
  }
}
