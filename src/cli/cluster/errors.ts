/** An answer other than 200. `reason` is set only where the body is a `Status`, as the API server's are. */
export class ApiError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly reason?: string,
  ) {
    super(message);
  }
}

/** No answer came. `isLost` is false only for a server that has never been reached, as at a wrong address. */
export class ConnectionError extends Error {
  constructor(
    message: string,
    readonly isLost: boolean,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, ...codes: number[]): error is ApiError =>
  error instanceof ApiError && codes.includes(error.code);

export const isForbidden = (error: unknown): boolean => hasCode(error, 403);

/** Any other 404 is from something in front of the API server, and says nothing about the object. */
export const isNotFound = (error: unknown): boolean => hasCode(error, 404) && error.reason === 'NotFound';

/** Whether the same request may well succeed later, with nothing changed on the user's side. */
export function isTransient(error: unknown): boolean {
  if (error instanceof ConnectionError) return error.isLost;
  return error instanceof ApiError && (error.code >= 500 || (hasCode(error, 404, 408, 429) && !isNotFound(error)));
}
