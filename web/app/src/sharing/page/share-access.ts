import type { Schemas } from '../../api/client.js';

/** What every call of the share page sends. They are headers, because a frame in another site may get no cookies. */
export interface ShareHeaders {
  'X-Share-Token': string;
  'X-Share-Pass'?: string;
}

export interface SharedProps {
  header: ShareHeaders;
  page: Schemas['SharedPageDto'];
}
