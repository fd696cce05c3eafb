import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { counted } from '../../ui/words.js';
import { lazyDialog } from '../shared/lazy-dialog.js';
import { useOverview } from './overview-context.js';
import classes from './overview.module.css';

const POLL_EVERY = 10_000;

const LiveDialog = lazyDialog(async () => (await import('./live-dialog.js')).LiveDialog);

export function LiveVisitors(): ReactNode {
  const { source } = useOverview();
  const [isOpen, setOpen] = useState(false);
  const { data, isError } = useQuery({
    queryKey: ['realtime', source.id],
    queryFn: source.realtime,
    refetchInterval: POLL_EVERY,
  });
  // A count that could not be renewed is not live.
  if (!data || isError) return null;
  return (
    <>
      <button
        type="button"
        className={classes.live}
        data-active={data.visitors > 0}
        title="In the last 30 minutes"
        onClick={() => setOpen(true)}
      >
        {counted(data.visitors, 'live visitor')}
      </button>
      {isOpen && <LiveDialog live={data} timezone={source.timezone} onClose={() => setOpen(false)} />}
    </>
  );
}
