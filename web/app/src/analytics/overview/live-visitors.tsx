import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { counted } from '../../ui/words.js';
import { formatNumber } from '../shared/formats.js';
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
        aria-label={counted(data.visitors, 'live visitor')}
        onClick={() => setOpen(true)}
      >
        <span>
          {formatNumber(data.visitors)} live
          <span className={classes.wideOnly}> {data.visitors === 1 ? 'visitor' : 'visitors'}</span>
        </span>
      </button>
      {isOpen && <LiveDialog live={data} timezone={source.timezone} onClose={() => setOpen(false)} />}
    </>
  );
}
