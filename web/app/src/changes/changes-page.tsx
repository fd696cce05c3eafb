import { Button, Card, Group, NativeSelect, SegmentedControl, Stack } from '@mantine/core';
import { IconHistory, IconSparkles } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { type ReactNode, use, useEffect, useMemo, useState } from 'react';
import { BY_CURSOR, client, unwrap } from '../api/client.js';
import { hasRole, inProject, type Project, ProjectContext, useProjects } from '../shell/project.js';
import { PageHeading } from '../ui/page-heading.js';
import { ShowMore } from '../ui/show-more.js';
import { EmptyState, Loaded, LoadingState } from '../ui/states.js';
import { instantAgo } from '../ui/time.js';
import { FreezeControl, FrozenNotice } from './freeze.js';
import { RunsSummary } from './runs-summary.js';
import { type Span, SPANS } from './runs.js';
import { isNew, useSeenRuns } from './seen-runs.js';
import { Timeline } from './timeline.js';
import { UndoDialog } from './undo/undo-dialog.js';
import { UndoSinceDialog } from './undo/undo-since-dialog.js';
import type { UndoStep } from './undo/undo-step.js';

export function ChangesPage(): ReactNode {
  const project = use(ProjectContext);
  const allProjects = useProjects();
  const projects = project ? [project] : allProjects;
  const editable = projects.filter((candidate) => hasRole(candidate, 'editor'));
  const { span = 'day' } = useSearch({ strict: false });
  const [step, setStep] = useState<UndoStep>();
  const [choosingSince, setChoosingSince] = useState(false);

  const list = useInfiniteQuery({
    ...BY_CURSOR,
    queryKey: ['runs', project?.id, span],
    queryFn: ({ pageParam: cursor }) => {
      const { milliseconds } = SPANS[span];
      const query = { cursor, since: milliseconds ? instantAgo(milliseconds) : undefined };
      return unwrap(
        project
          ? client.GET('/api/projects/{projectId}/setup-runs', { params: { ...inProject(project), query } })
          : client.GET('/api/setup-runs', { params: { query } }),
      );
    },
    staleTime: 0,
    refetchInterval: ({ state }) => state.data && 5000,
  });
  const runs = useMemo(() => list.data?.pages.flatMap((page) => page.items) ?? [], [list.data]);

  // What was new on arrival stays marked while the person reads, though the header's marker clears at once.
  const [seen, markSeen] = useSeenRuns();
  const [seenOnArrival] = useState(seen);
  useEffect(() => markSeen(runs), [markSeen, runs]);

  return (
    <>
      <PageHeading
        title="AI assistant changes"
        description="Everything that assistants changed, task by task. Undoing a task keeps what people did since."
      >
        {editable.length > 0 && (
          <Button
            variant="default"
            leftSection={<IconHistory size={16} aria-hidden />}
            onClick={() => setChoosingSince(true)}
          >
            Undo everything since…
          </Button>
        )}
      </PageHeading>
      <Stack gap="lg">
        <Group gap="sm">
          <Scope project={project} span={span} />
          <FreezeControl projects={projects} />
        </Group>
        <FrozenNotice projects={projects} />
        <Loaded query={list} loading={<LoadingState height={88} />}>
          {() =>
            runs.length === 0 ? (
              <NoChanges project={project} span={span} />
            ) : (
              <>
                <RunsSummary runs={runs} span={span} hasMore={list.hasNextPage} />
                <Timeline runs={runs} isNew={(run) => isNew(run, seenOnArrival)} onStep={setStep} />
                <ShowMore query={list}>Show older tasks</ShowMore>
              </>
            )
          }
        </Loaded>
      </Stack>
      {choosingSince && (
        <UndoSinceDialog projects={editable} runs={runs} onPreview={setStep} onClose={() => setChoosingSince(false)} />
      )}
      {step && <UndoDialog step={step} onStep={setStep} onClose={() => setStep(undefined)} />}
    </>
  );
}

function Scope({ project, span }: { project: Project | undefined; span: Span }): ReactNode {
  const navigate = useNavigate();
  const projects = useProjects();
  const show = (projectId: string | undefined, chosen: Span): void => {
    const search = chosen === 'day' ? {} : { span: chosen };
    void (projectId
      ? navigate({ to: '/projects/$projectId/settings/changes', params: { projectId }, search })
      : navigate({ to: '/settings/changes', search }));
  };
  return (
    <>
      <SegmentedControl
        aria-label="Time span"
        data={Object.entries(SPANS).map(([value, { label }]) => ({ value: value as Span, label }))}
        value={span}
        onChange={(chosen) => show(project?.id, chosen)}
      />
      <NativeSelect
        aria-label="Project"
        maw="12rem"
        mr="auto"
        data={[{ value: '', label: 'All projects' }, ...projects.map(({ id, name }) => ({ value: id, label: name }))]}
        value={project?.id ?? ''}
        onChange={(event) => show(event.target.value, span)}
      />
    </>
  );
}

function NoChanges({ project, span }: { project: Project | undefined; span: Span }): ReactNode {
  return (
    <Card>
      <EmptyState
        icon={IconSparkles}
        color="violet"
        title={`No assistant has changed anything ${SPANS[span].phrase}`}
        description="When one does, its task shows here with every change and an Undo button."
      >
        {span !== 'all' && (
          <Button variant="default" renderRoot={(props) => <Link to="." search={{ span: 'all' }} {...props} />}>
            Look further back
          </Button>
        )}
        {project && (
          <Button
            renderRoot={(props) => (
              <Link to="/projects/$projectId/settings/assistant" params={{ projectId: project.id }} {...props} />
            )}
          >
            Connect your assistant
          </Button>
        )}
      </EmptyState>
    </Card>
  );
}
