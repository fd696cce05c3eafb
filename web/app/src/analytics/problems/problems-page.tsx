import { Card, SegmentedControl } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { BY_CURSOR, client, unwrap } from '../../api/client.js';
import { CsvButton } from '../../sharing/csv-button.js';
import { inProject, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { ShowMore } from '../../ui/show-more.js';
import { Loaded, LoadingState } from '../../ui/states.js';
import { labelOf } from '../../ui/words.js';
import { PROBLEM_VIEWS } from '../more-search.js';
import { Notes } from '../shared/marks.js';
import { RangePicker } from '../shared/range-picker.js';
import { useRange } from '../shared/range.js';
import { ProblemDialog } from './problem-dialog.js';
import { ProblemList } from './problem-list.js';

const route = getRouteApi('/app/projects/$projectId/click-problems');

export function ProblemsPage(): ReactNode {
  const project = useProject();
  const [range] = useRange();
  const { status = 'open', problem } = route.useSearch();
  const navigate = route.useNavigate();
  const change = (fields: { status?: typeof status; problem?: string }): void =>
    void navigate({ search: (search) => ({ ...search, ...fields }), resetScroll: false });

  const query = { ...range, status: status === 'all' ? undefined : status, trend: true, limit: 50 };
  const problems = useInfiniteQuery({
    ...BY_CURSOR,
    queryKey: ['click problems', project.id, query],
    queryFn: ({ pageParam: cursor }) => {
      const params = { ...inProject(project), query: { ...query, cursor } };
      return unwrap(client.GET('/api/projects/{projectId}/click-problems', { params }));
    },
    select: ({ pages }) => pages.reduce((all, page) => ({ ...all, items: [...all.items, ...page.items] })),
  });

  return (
    <>
      <PageHeading title="Click problems" description="Where clicks go wrong, those that hit the most visitors first.">
        <RangePicker timezone={project.timezone} />
        <CsvButton
          title="Click problems"
          load={(csv) =>
            client.GET('/api/projects/{projectId}/click-problems', {
              params: { ...inProject(project), query: { ...range, status: query.status } },
              ...csv,
            })
          }
        />
      </PageHeading>
      <SegmentedControl
        aria-label="Status"
        mb="md"
        data={PROBLEM_VIEWS.map((value) => ({ value, label: labelOf(value) }))}
        value={status}
        onChange={(next) => change({ status: next })}
      />
      <Card py="xs">
        <Loaded query={problems} loading={<LoadingState rows={5} height={52} />}>
          {(report) => (
            <>
              <ProblemList
                report={report}
                emptyTitle={status === 'all' ? undefined : `No ${status} problems`}
                onSelect={({ id }) => change({ problem: id })}
              />
              <Notes notes={report.notes} />
            </>
          )}
        </Loaded>
        <ShowMore query={problems}>Show more problems</ShowMore>
      </Card>
      {problem && <ProblemDialog key={problem} id={problem} onClose={() => change({ problem: undefined })} />}
    </>
  );
}
