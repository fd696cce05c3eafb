import { Menu } from '@mantine/core';
import { IconArrowUpRight, IconCopy, IconPencil } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type LinkOptions, useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { client, unwrap } from '../../api/client.js';
import { notify, notifyError } from '../../ui/toasts.js';
import { ItemMenu } from '../items/item-menu.js';
import { DASHBOARD, type DashboardPath } from './use-dashboard.js';
import type { Widget, WidgetQuery } from './widgets/widget-data.js';

function reportPageOf({ type, funnelId = '', start }: WidgetQuery, projectId: string): LinkOptions | undefined {
  const params = { projectId, funnelId };
  if (type === 'funnel') return { to: '/projects/$projectId/funnels/$funnelId', params };
  if (type === 'journeys') return { to: '/projects/$projectId/journeys', params, search: { at: start } };
  return type === 'clickProblems' ? { to: '/projects/$projectId/click-problems', params } : undefined;
}

interface Props {
  path: DashboardPath;
  widget: Widget;
  onEdit: () => void;
}

export function WidgetMenu({ path, widget: { id, title, query }, onEdit }: Props): ReactNode {
  const navigate = useNavigate();
  const reportPage = reportPageOf(query, path.projectId);
  const duplicate = useMutation({
    mutationFn: () => unwrap(client.POST(`${DASHBOARD}/widgets`, { params: { path }, body: { title, query } })),
    onSuccess: () => notify('A copy is in the next free place'),
    onError: notifyError,
  });
  const params = { path: { ...path, widgetId: id } };
  return (
    <ItemMenu
      kind="widget"
      id={id}
      name={title}
      consequence="It is taken off this dashboard. Its figures stay."
      onDelete={() => unwrap(client.DELETE(`${DASHBOARD}/widgets/{widgetId}`, { params }))}
      forEveryone={
        reportPage && (
          <Menu.Item leftSection={<IconArrowUpRight size={16} aria-hidden />} onClick={() => void navigate(reportPage)}>
            Open the report
          </Menu.Item>
        )
      }
    >
      <Menu.Item leftSection={<IconPencil size={16} aria-hidden />} onClick={onEdit}>
        Edit
      </Menu.Item>
      <Menu.Item leftSection={<IconCopy size={16} aria-hidden />} onClick={() => duplicate.mutate()}>
        Duplicate
      </Menu.Item>
    </ItemMenu>
  );
}
