const words = (text: string): string[] => text.split(' ');

export const CATEGORIES = words('shoes jackets bags shirts hats socks scarves gloves belts boots');
const STYLES = words('trail city classic winter summer travel light alpine coastal studio weekend');
const COLOURS = words('blue black olive red grey sand white navy rust green plum amber teal');
const MATERIALS = words('wool canvas linen leather cotton hemp cork');
const TOPICS = words('cleaning choosing packing repairing storing styling washing');

export interface Product {
  path: string;
  name: string;
  category: string;
  cents: number;
}

const cycle = (list: string[], rank: number): string => list[rank % list.length] as string;

// The lists' lengths share no factor, so each combination comes up once before the first one does again.
const COMBINATIONS = CATEGORIES.length * STYLES.length * COLOURS.length * MATERIALS.length;

function nameParts(rank: number, lists: string[][]): string[] {
  const edition = Math.floor(rank / COMBINATIONS);
  return [...lists.map((list) => cycle(list, rank)), ...(edition > 0 ? [`mk${edition + 1}`] : [])];
}

/** Rank 0 is the most visited. */
export function productRanked(rank: number): Product {
  const parts = nameParts(rank, [COLOURS, MATERIALS, STYLES, CATEGORIES]);
  return {
    path: `/products/${parts.join('-')}`,
    name: parts.join(' ').replace(/^./, (letter) => letter.toUpperCase()),
    category: cycle(CATEGORIES, rank),
    cents: 1990 + ((rank * 7) % 13) * 1000,
  };
}

export const articleRanked = (rank: number): string =>
  `/blog/${nameParts(rank, [TOPICS, COLOURS, STYLES, CATEGORIES]).join('-')}`;
