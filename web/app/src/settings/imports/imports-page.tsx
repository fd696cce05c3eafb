import { Stack } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useHasRole, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { EmptyState } from '../../ui/states.js';
import { NewImport } from './new-import.js';
import { PastImports } from './past-imports.js';

export function ImportsPage(): ReactNode {
  const project = useProject();
  return (
    <>
      <PageHeading
        title="Imports"
        description="Bring your history from Plausible or Umami. Days on which this project has data stay as they are."
      />
      {useHasRole('owner') ? (
        <Stack key={project.id}>
          <NewImport />
          <PastImports />
        </Stack>
      ) : (
        <EmptyState icon={IconLock} title="Only owners can import" description="Ask an owner of this project." />
      )}
    </>
  );
}
