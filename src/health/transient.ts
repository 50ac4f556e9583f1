const REFUSAL = /\binvalid|validation ?(error|exception)|bad ?request/i;

const THROTTLING =
  /throttl(ed|ing)(exception)?\b|too ?many ?requests|rate ?(limit[ _]?)?exceeded|rate[ _-]?limited|rate limit|request ?limit ?exceeded|\bslow ?down\b|requests per (second|minute)|(code|error|http|response|status)[ :=]{1,3}429\b/i;

const DENIAL =
  /denied|forbidden|unauthori[sz]ed|not authori[sz]ed|unauthenticated|authentication|authorization ?failed|credential|expired|x509|(code|error|http|response|status)[ :=]{1,3}40[13]\b/i;

const OUTAGE =
  /\btime(d[ -]?)?out\b|deadline ?exceeded|context canceled|connection (reset|refused|lost|closed)|bad connection|system is (starting up|shutting down)|too many (clients|connections)|broken pipe|\bEOF\b|no route to host|network is unreachable|server misbehaving|temporar(y|ily)|try again|(service|server) ?(is )?(unavailable|busy)|code = Unavailable|resource_?exhausted|currently unable to handle|internal ?(server ?)?(error|failure)|backend ?error|bad ?gateway|(gateway|request) ?timeout|(code|error|http|response|status)[ :=]{1,3}50[0234]\b/i;

const CONTENTION =
  /the object has been modified|another ?operation|(operation|update) ?(is )?(already |currently )?in ?progress|concurrent ?(modification|operation|update)|(is|currently) being (modified|updated)|prior ?request ?not ?complete|conflicting (conditional )?operation/i;

/** provider-sql trips over its own late initialisation for some seconds after it has created a Role. */
const OWN_SLIP = /cannot compare desired and observed privileges/;

/**
 * The words by which an error says that the request was not judged, as it hit a rate limit or met other work.
 * Google sends rate limits as 403, so denial does not count.
 */
export const passingTroubleIn = (error: string): string | undefined =>
  (CONTENTION.exec(error) ?? OWN_SLIP.exec(error) ?? (REFUSAL.test(error) ? null : THROTTLING.exec(error)))?.[0];

/** The words by which an error says that the other side was out of reach. A search for credentials can time out too. */
export const outageIn = (error: string): string | undefined =>
  REFUSAL.test(error) || DENIAL.test(error) ? undefined : OUTAGE.exec(error)?.[0];

/** What a controller hears from something that is still starting, or is in the middle of a change. */
export const isAboutStarting = (error: string): boolean =>
  /connection refused|no endpoints available|no such host|is starting up|\bInvalid\w{1,40}State/.test(error);
