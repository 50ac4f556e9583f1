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

/** No answer came from the API server. `isLost` is false only if none ever has, as at a wrong address. */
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

/** Whether the same read may well succeed later, with nothing changed on the user's side. A 410 is an expired page. */
export function isTransient(error: unknown): boolean {
  if (error instanceof ConnectionError) return error.isLost;
  return error instanceof ApiError && (error.code >= 500 || (hasCode(error, 404, 408, 410, 429) && !isNotFound(error)));
}
