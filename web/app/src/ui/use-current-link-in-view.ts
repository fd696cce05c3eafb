import { useRouterState } from '@tanstack/react-router';
import { type RefObject, useEffect, useRef } from 'react';

/** For a row of links that scrolls sideways on phones: keeps the current page's link in the middle. */
export function useCurrentLinkInView(): RefObject<HTMLElement | null> {
  const ref = useRef<HTMLElement>(null);
  const path = useRouterState({ select: (state) => state.resolvedLocation?.pathname });
  useEffect(() => {
    const row = ref.current as HTMLElement;
    // It also fires once at the start.
    const observer = new ResizeObserver(() => {
      const link = row.querySelector<HTMLElement>('[aria-current="page"]');
      if (link) row.scrollTo({ left: link.offsetLeft - (row.clientWidth - link.clientWidth) / 2 });
    });
    observer.observe(row);
    return () => observer.disconnect();
  }, [path]);
  return ref;
}
