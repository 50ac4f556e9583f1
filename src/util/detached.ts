/** A string of a request is a slice of a whole object's bytes, and keeps them alive. A cache holds a copy instead. */
export const detached = (text: string): string => ` ${text}`.slice(1);
