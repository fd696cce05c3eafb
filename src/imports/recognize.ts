import { type Header, possibleHeaders } from './files/csv.js';
import { Table } from './files/table.js';
import type { PackedFile } from './files/unpack.js';
import { ImportError } from './import-error.js';
import type { Source } from './import.dto.js';
import { UMAMI_COLUMNS } from './umami/umami-reader.js';

const WHAT_IS_READ =
  "Import the full export of Plausible, or Umami's website_event table, with its header row, as CSV, gzip or ZIP.";
const UMAMI_SUMMARY =
  "is from Umami's summary export, which has no dates, so no history can be made of it. Export the raw data instead: " +
  'website_event.csv from Umami Cloud, or the website_event table of your own database as CSV.';
const PLAUSIBLE_DASHBOARD =
  "is from the download on Plausible's dashboard, which has only the top rows of each report, without their days. " +
  "Use Export Data under Imports & Exports in the site's settings instead.";

type Kind = Source | 'properties' | { refusal: string };

/** Files are told by their columns, as people rename them. */
function kindOf({ columns }: Header): Kind | undefined {
  const has = (...names: string[]): boolean => names.every((name) => columns.includes(name));
  const hasAny = (...names: string[]): boolean => names.some((name) => has(name));
  // Umami's event_data and session_data, and Plausible's custom_props.
  if (has('data_key', 'data_type') || has('date', 'property', 'value')) return 'properties';
  if (has('session_id', 'created_at', 'url_path')) return 'umami';
  // A self-hosted Umami answers with its summary as {"zip": "…"}.
  if (has('x', 'y') || columns[0]?.startsWith('{zip:')) return { refusal: UMAMI_SUMMARY };
  if (has('bounce_rate') || (has('name', 'visitors') && !has('date'))) return { refusal: PLAUSIBLE_DASHBOARD };
  return has('date') && hasAny('visitors', 'pageviews', 'visits', 'entrances', 'exits', 'events')
    ? 'plausible'
    : undefined;
}

interface Export {
  source: Source;
  tables: Table[];
  notes: string[];
}

/** Which product the files are from. Reads only their first lines. */
export async function recognize(files: PackedFile[]): Promise<Export> {
  const tables: Record<Source, Table[]> = { plausible: [], umami: [] };
  const notes: string[] = [];
  const unknown: string[] = [];
  for (const file of files) {
    const header = (await possibleHeaders(file)).find(kindOf);
    const kind = header && kindOf(header);
    if (!header || !kind) unknown.push(file.name);
    else if (typeof kind === 'object') throw new ImportError(`${file.name} ${kind.refusal}`);
    else if (kind === 'properties') notes.push(`${file.name} is left out: properties are not imported.`);
    else if (kind === 'umami') tables.umami.push(new Table(file, header, 'created_at', UMAMI_COLUMNS));
    else tables.plausible.push(new Table(file, header, 'date'));
  }

  const { plausible, umami } = tables;
  if (unknown.length > 0) throw new ImportError(`${unknown[0]} has no header of a known export. ${WHAT_IS_READ}`);
  if (plausible.length + umami.length === 0) throw new ImportError(`There is nothing to import. ${WHAT_IS_READ}`);
  if (umami.length === 0) return { source: 'plausible', tables: plausible, notes };
  if (plausible.length + umami.length === 1) return { source: 'umami', tables: umami, notes };
  throw new ImportError(`Import ${umami[0]?.file.name} by itself: together, files could count the same events twice.`);
}
