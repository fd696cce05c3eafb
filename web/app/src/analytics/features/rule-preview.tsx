import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { client, describeError, unwrap } from '../../api/client.js';
import { inProject, useProject } from '../../shell/project.js';
import { counted } from '../../ui/words.js';
import { formatDays } from '../shared/formats.js';
import { InexactMark, Notes } from '../shared/marks.js';
import { useRange } from '../shared/range.js';
import { ElementRow } from './click-row.js';
import type { Condition } from './conditions.js';
import classes from './features.module.css';

const ELEMENTS_SHOWN = 5;

/** The past clicks that the conditions match, renewed while they are typed. */
export function RulePreview({ conditions }: { conditions: Condition[] }): ReactNode {
  const project = useProject();
  const [range] = useRange();
  const [settled] = useDebouncedValue(conditions, 200);
  const body = { ...range, conditions: settled.filter(({ value }) => value.trim()), limit: ELEMENTS_SHOWN };
  const enabled = body.conditions.length > 0;
  const preview = useQuery({
    queryKey: ['rule preview', project.id, body],
    queryFn: ({ signal }) =>
      unwrap(client.POST('/api/projects/{projectId}/rules/preview', { params: inProject(project), body, signal })),
    placeholderData: keepPreviousData,
    enabled,
  });
  const data = enabled ? preview.data : undefined;

  function summary(): ReactNode {
    if (!enabled) return 'Type a value to see which past clicks it matches.';
    if (preview.error) return describeError(preview.error);
    if (!data) return 'Looking for matches…';
    if (data.clicks === 0) return `No click matches, ${formatDays(data)}. Later ones will count.`;
    return (
      <>
        <b>
          Matches {counted(data.clicks, 'click')} by {data.upperBounds && <InexactMark />}
          {counted(data.visitors, 'visitor')}
        </b>
        , <time>{formatDays(data)}</time>
      </>
    );
  }
  return (
    <section aria-label="Matches" aria-busy={enabled && preview.isFetching} className={classes.preview}>
      <p role="status">{summary()}</p>
      {data && data.items.length > 0 && (
        <ul aria-label="Matched elements" className={classes.rows}>
          {data.items.map((item) => (
            <ElementRow key={JSON.stringify(item.element)} item={item} exact={!data.upperBounds} />
          ))}
        </ul>
      )}
      <Notes notes={data?.notes} />
    </section>
  );
}
