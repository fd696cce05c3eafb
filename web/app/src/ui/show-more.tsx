import { Button } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
  children: string;
}

/** The button under a paged list. It shows only while there is another page. */
export function ShowMore({ query, children }: Props): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <Button
      variant="default"
      size="xs"
      display="block"
      mx="auto"
      my="sm"
      loading={query.isFetchingNextPage}
      onClick={() => void query.fetchNextPage()}
    >
      {children}
    </Button>
  );
}
