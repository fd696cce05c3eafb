import { useInViewport } from '@mantine/hooks';
import type { RefCallback } from 'react';

export interface CardQuery {
  enabled: boolean;
  refetchOnWindowFocus: false;
}

/** A card reads its item once it is in view, and only after its list: an assistant may have deleted the item since. */
export function useCardQuery(isListed: boolean): { ref: RefCallback<HTMLLIElement | null>; options: CardQuery } {
  const { ref, inViewport } = useInViewport<HTMLLIElement>();
  return { ref, options: { enabled: inViewport && isListed, refetchOnWindowFocus: false } };
}
