/** The language that an `Accept-Language` header names first, without its region: `de` for `de-CH,en;q=0.8`. */
export function languageOf(acceptLanguage: string | undefined): string | null {
  return acceptLanguage?.match(/^([a-z]{2,3})(?![a-z\d])/i)?.[1]?.toLowerCase() ?? null;
}
