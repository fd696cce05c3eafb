import type { ComponentProps, ReactNode } from 'react';
import { Panel } from '../../shared/panel.js';
import { WidgetBody } from './widget-body.js';
import classes from './widgets.module.css';

interface Props extends ComponentProps<typeof WidgetBody> {
  title: string;
  actions?: ReactNode;
  busy?: boolean;
}

export function WidgetCard({ title, actions, busy, ...body }: Props): ReactNode {
  return (
    <Panel title={title} actions={actions} busy={busy} className={classes.widget}>
      {/* It scrolls when it is too small, which a keyboard must be able to do too. */}
      <div className={classes.body} tabIndex={0} role="group" aria-label={`Figures of ${title}`}>
        <WidgetBody {...body} />
      </div>
    </Panel>
  );
}
