import { Alert, Button, Code, Divider, Stack } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useProject } from '../../shell/project.js';
import { CopyLine } from '../../ui/copy-line.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Row, Rows } from '../../ui/rows.js';
import { Section } from '../../ui/section.js';
import { Loaded } from '../../ui/states.js';
import { TimeAgo } from '../../ui/time.js';
import { counted } from '../../ui/words.js';
import { LiveCheck } from '../live-check.js';
import { type InstallStatus, useInstallStatus } from './install-status.js';
import { TestEvents } from './test-events.js';

export function InstallPage(): ReactNode {
  const status = useInstallStatus(2000);
  return (
    <>
      <PageHeading title="Install" description="One line counts page views and clicks, and sets no cookies." />
      <Loaded query={status}>
        {({ snippet, lastEventAt, warnings, dropped, testEvents }) => (
          <Stack gap="lg">
            {warnings.map(({ code, message }) => (
              <Alert key={code} color="yellow" icon={<IconAlertTriangle aria-hidden />}>
                {message}
              </Alert>
            ))}
            <Section
              title="Snippet"
              description={
                <>
                  Put this in the <Code>&lt;head&gt;</Code> of every page.
                </>
              }
            >
              <CopyLine label="snippet" value={snippet} />
              <Divider my="lg" color="var(--app-line)" />
              <FirstEvent lastEventAt={lastEventAt} />
            </Section>
            {dropped.length > 0 && <Dropped dropped={dropped} />}
            <TestEvents events={testEvents} />
          </Stack>
        )}
      </Loaded>
    </>
  );
}

function FirstEvent({ lastEventAt }: Pick<InstallStatus, 'lastEventAt'>): ReactNode {
  const { id: projectId, domains } = useProject();
  return (
    <LiveCheck
      done={lastEventAt !== null}
      title={lastEventAt ? 'First event received' : 'Waiting for the first event'}
      description={
        lastEventAt ? (
          <>
            The latest came <TimeAgo instant={lastEventAt} />.
          </>
        ) : (
          `Open a page on ${domains[0]}. This updates by itself.`
        )
      }
    >
      <Button
        variant="default"
        renderRoot={(props) => <Link to="/projects/$projectId" params={{ projectId }} {...props} />}
      >
        See the overview
      </Button>
      <Button
        renderRoot={(props) => <Link to="/projects/$projectId/settings/assistant" params={{ projectId }} {...props} />}
      >
        Connect your assistant
      </Button>
    </LiveCheck>
  );
}

function Dropped({ dropped }: Pick<InstallStatus, 'dropped'>): ReactNode {
  return (
    <Section title="Not counted" description="Events of the last 7 days that were dropped, and why.">
      <Rows label="Dropped events">
        {dropped.map(({ count, message, lastAt }) => (
          <Row
            key={message}
            title={counted(count, 'event')}
            details={
              <>
                {message} The latest came <TimeAgo instant={lastAt} />.
              </>
            }
          />
        ))}
      </Rows>
    </Section>
  );
}
