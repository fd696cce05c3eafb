import type { RequestHandler } from 'express';

/** Stands for a body that is not JSON. It must not pass for none, or a `PATCH` would succeed and change nothing. */
export class UnreadBody {}

/** Goes after the JSON parser. */
export const markUnreadBody: RequestHandler = (request, _response, next) => {
  const { 'content-length': length, 'transfer-encoding': encoding } = request.headers;
  if (Number(length) > 0 || encoding) request.body ??= new UnreadBody();
  next();
};
