const MOST_TEXTS = 1000;
const LONGEST_TEXT = 200;

/** Remembers what a pure function gives for short texts that recur, such as field names. The result is shared. */
export function memoized<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return compute(text);
    const found = known.get(text);
    if (found !== undefined) return found;
    if (known.size === MOST_TEXTS) known.clear();
    const own = detached(text);
    const result = compute(own);
    if (result !== undefined) known.set(own, result);
    return result;
  };
}

/** A string of a request is a slice of a whole object's bytes, and keeps them alive. A cache holds a copy instead. */
export const detached = (text: string): string => ` ${text}`.slice(1);

/** For a value that is costly and seldom needed. */
export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}
