import { Button } from '@mantine/core';
import { IconFlag, IconFlagFilled } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Days } from '../shared/days.js';
import { formatDay } from '../shared/formats.js';
import { lazyDialog } from '../shared/lazy-dialog.js';
import type { Annotation } from '../shared/report-source.js';
import { useOverview } from './overview-context.js';
import classes from './overview.module.css';

const NewAnnotationDialog = lazyDialog(async () => (await import('./annotation-dialogs.js')).NewAnnotationDialog);
const AnnotationsDialog = lazyDialog(async () => (await import('./annotation-dialogs.js')).AnnotationsDialog);

export function AddAnnotationButton({ days }: { days: Days }): ReactNode {
  const { annotatedProject } = useOverview();
  const [isOpen, setOpen] = useState(false);
  if (!annotatedProject) return null;
  return (
    <>
      <Button
        variant="subtle"
        color="gray"
        size="compact-sm"
        fz="xs"
        leftSection={<IconFlag size={14} aria-hidden />}
        onClick={() => setOpen(true)}
      >
        Annotate
      </Button>
      {isOpen && <NewAnnotationDialog project={annotatedProject} day={days.to} onClose={() => setOpen(false)} />}
    </>
  );
}

interface ChartAnnotations {
  markerAt: (index: number) => ReactNode;
  detailsAt: (index: number) => ReactNode;
  dialog: ReactNode;
}

/** The annotations of a chart whose buckets start on `firstDays`. Those of a day of hours stand at its first. */
export function useAnnotations({ from, to }: Days, firstDays: string[]): ChartAnnotations {
  const { source, annotatedProject } = useOverview();
  const [openIds, setOpenIds] = useState<string[]>();
  const { data: all = [] } = useQuery({
    queryKey: ['annotations', source.id, from, to],
    queryFn: () => source.annotations({ from, to }),
  });
  const bucketOf = ({ day }: Annotation): number =>
    firstDays.indexOf(firstDays.findLast((first) => first <= day) ?? '');
  const byBucket = Map.groupBy(all, bucketOf);
  const opened = all.filter(({ id }) => openIds?.includes(id));

  return {
    markerAt(index) {
      const here = byBucket.get(index);
      if (!here) return null;
      const label = here.map(({ day, text }) => `${formatDay(day)}: ${text}`).join('\n');
      return (
        <button
          type="button"
          className={classes.flag}
          aria-label={`Annotation of ${label}`}
          title={label}
          onClick={() => setOpenIds(here.map(({ id }) => id))}
        >
          <IconFlagFilled size={11} aria-hidden />
        </button>
      );
    },
    detailsAt: (index) =>
      byBucket.get(index)?.map(({ id, text }) => (
        <p key={id} className={classes.flagText}>
          <IconFlagFilled size={11} aria-hidden />
          <bdi>{text}</bdi>
        </p>
      )),
    dialog: opened.length > 0 && (
      <AnnotationsDialog project={annotatedProject} annotations={opened} onClose={() => setOpenIds(undefined)} />
    ),
  };
}
