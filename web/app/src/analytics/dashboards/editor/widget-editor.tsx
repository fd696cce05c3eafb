import { Input, NativeSelect, Select, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import { client } from '../../../api/client.js';
import { Dialog } from '../../../ui/dialog.js';
import { Form } from '../../../ui/form.js';
import { useApiForm } from '../../../ui/use-api-form.js';
import { useFunnels } from '../../funnels/funnels.js';
import { PointPicker } from '../../funnels/point-picker.js';
import { DASHBOARD, type DashboardPath } from '../use-dashboard.js';
import type { Widget } from '../widgets/widget-data.js';
import { type Draft, draftOf, FIRST_QUERY, queryOf, suggestedTitle, whatIsMissing } from './draft.js';
import classes from './editor.module.css';
import { StatsFields } from './stats-fields.js';
import { WidgetPreview } from './widget-preview.js';

const TYPES = [
  { value: 'stats', label: 'Figures' },
  { value: 'funnel', label: 'A funnel' },
  { value: 'journeys', label: 'Journeys' },
  { value: 'clickProblems', label: 'Click problems' },
];

interface Props {
  path: DashboardPath;
  /** The widget as it was when the editor opened. Without it, a new one is added. */
  widget?: Widget;
  onClose: () => void;
}

export function WidgetEditor({ path, widget, onClose }: Props): ReactNode {
  const funnels = useFunnels();
  const opened = draftOf(widget?.query ?? FIRST_QUERY);
  const [draft, setDraft] = useState(opened);
  const change = (fields: Partial<Draft>): void => setDraft({ ...draft, ...fields });
  const query = useMemo(() => queryOf(draft), [draft]);
  const queryChanged = JSON.stringify(query) !== JSON.stringify(queryOf(opened));
  const suggestion = suggestedTitle(draft, funnels.data?.find(({ id }) => id === draft.funnelId)?.name);

  const { form, submission } = useApiForm({
    initialValues: { title: widget?.title ?? '' },
    send: (values, changed) => {
      const title = values.title.trim() || suggestion;
      if (!widget) return client.POST(`${DASHBOARD}/widgets`, { params: { path }, body: { title, query } });
      return client.PATCH(`${DASHBOARD}/widgets/{widgetId}`, {
        params: { path: { ...path, widgetId: widget.id } },
        body: { ...('title' in changed && { title }), ...(queryChanged && { query }) },
      });
    },
    onDone: onClose,
  });

  return (
    <Dialog title={widget ? 'Edit widget' : 'Add widget'} onClose={onClose} size="68rem" closeOnClickOutside={false}>
      <Form
        submission={submission}
        action={widget ? 'Save' : 'Add to dashboard'}
        disabled={!!whatIsMissing(query) || (widget && !queryChanged && !form.isDirty())}
        onCancel={onClose}
      >
        <div className={classes.editor}>
          <Stack gap="sm">
            <TextInput label="Title" placeholder={suggestion} data-autofocus {...form.getInputProps('title')} />
            <NativeSelect
              label="Shows"
              data={TYPES}
              value={draft.type}
              onChange={(event) => change({ type: event.currentTarget.value as Draft['type'] })}
            />
            {draft.type === 'stats' && <StatsFields draft={draft} onChange={change} />}
            {draft.type === 'funnel' && (
              <Select
                label="Funnel"
                searchable
                allowDeselect={false}
                nothingFoundMessage={funnels.error?.message ?? 'None found. Make one under Funnels.'}
                data={funnels.data?.map(({ id, name }) => ({ value: id, label: name }))}
                value={draft.funnelId ?? null}
                onChange={(id) => change({ funnelId: id ?? undefined })}
              />
            )}
            {draft.type === 'journeys' && (
              <div>
                <Input.Label component="div">Starting at</Input.Label>
                <PointPicker
                  label="the start"
                  whenEmpty="Wherever a visit begins"
                  point={draft.start}
                  onChange={(start) => change({ start })}
                />
              </div>
            )}
          </Stack>
          <div role="group" aria-label="Preview" className={classes.preview}>
            <WidgetPreview title={form.values.title || suggestion} query={query} />
          </div>
        </div>
      </Form>
    </Dialog>
  );
}
