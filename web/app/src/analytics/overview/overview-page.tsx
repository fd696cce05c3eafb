import { Alert, Anchor } from '@mantine/core';
import { IconAlertTriangle, IconCode } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { client } from '../../api/client.js';
import { useInstallStatus } from '../../settings/install/install-status.js';
import { CsvButton, QuestionCsvButton } from '../../sharing/csv-button.js';
import { ShareButton } from '../../sharing/share-button.js';
import { inProject, useHasRole, useProject } from '../../shell/project.js';
import { projectSource } from '../shared/report-source.js';
import { Overview } from './overview.js';

export function OverviewPage(): ReactNode {
  const project = useProject();
  const mayEdit = useHasRole('editor');
  return (
    <Overview
      title="Overview"
      source={projectSource(project)}
      annotatedProject={mayEdit ? project : undefined}
      actions={<ShareButton />}
      actionsFor={(question, title) => <QuestionCsvButton question={question} title={title} />}
      liveActions={
        <CsvButton
          compact
          title="Live visitors"
          load={(csv) => client.GET('/api/projects/{projectId}/realtime', { params: inProject(project), ...csv })}
        />
      }
    >
      <InstallNotices projectId={project.id} />
    </Overview>
  );
}

/** Says why figures are missing or distorted. */
function InstallNotices({ projectId }: { projectId: string }): ReactNode {
  const status = useInstallStatus().data;
  const installLink = (
    <Anchor
      inherit
      underline="always"
      c="inherit"
      renderRoot={(props) => <Link to="/projects/$projectId/settings/install" params={{ projectId }} {...props} />}
    >
      Install the snippet
    </Anchor>
  );
  return (
    <>
      {status?.lastEventAt === null && (
        <Alert role="status" icon={<IconCode aria-hidden />} title="No event has arrived yet" radius="lg" mb="md">
          {installLink} on your site, and visitors show here within seconds.
        </Alert>
      )}
      {status?.warnings.map(({ message }) => (
        <Alert key={message} role="status" color="yellow" icon={<IconAlertTriangle aria-hidden />} radius="lg" mb="md">
          {message}
        </Alert>
      ))}
    </>
  );
}
