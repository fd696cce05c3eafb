import { Group, PasswordInput, Text } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { client, isProblem, unwrap } from '../../api/client.js';
import { AuthCard } from '../../auth/auth-card.js';
import shell from '../../shell/shell.module.css';
import { Form } from '../../ui/form.js';
import { Logo } from '../../ui/logo.js';
import { Loaded, LoadingState } from '../../ui/states.js';
import { useApiForm } from '../../ui/use-api-form.js';
import type { ShareHeaders } from './share-access.js';

const VIEWS = {
  overview: lazy(async () => ({ default: (await import('./shared-overview.js')).SharedOverview })),
  dashboard: lazy(async () => ({ default: (await import('./shared-dashboard.js')).SharedDashboard })),
};

const isShutOut = (error: unknown): boolean => isProblem(error, 'not_found') || isProblem(error, 'unauthenticated');

/** Other sites may frame this page, so it must never link to, or show, a page that acts with the person's session. */
export function SharePage(): ReactNode {
  const token = useLocation({ select: ({ hash }) => hash });
  return /^[\w-]+$/.test(token) ? <OpenedLink key={token} token={token} /> : <DeadLink />;
}

function OpenedLink({ token }: { token: string }): ReactNode {
  const [pass, setPass] = useSessionStorage({ key: `pass ${token}`, defaultValue: '', getInitialValueInEffect: false });
  const header = { 'X-Share-Token': token, 'X-Share-Pass': pass || undefined };
  const link = useQuery({
    queryKey: ['share', header],
    async queryFn() {
      const { locked } = await unwrap(client.GET('/api/share/lock', { params: { header } }));
      return locked ? null : unwrap(client.GET('/api/share', { params: { header } }));
    },
  });

  // A report that is refused means that the link was revoked, or the pass ran out, while the page was open.
  const cache = useQueryClient().getQueryCache();
  const { refetch } = link;
  useEffect(
    () =>
      cache.subscribe((event) => {
        if (event.type !== 'updated' || event.action.type !== 'error') return;
        const [kind] = event.query.queryKey as unknown[];
        if (kind !== 'share' && isShutOut(event.action.error)) void refetch({ cancelRefetch: false });
      }),
    [cache, refetch],
  );

  const error: unknown = link.error;
  if (isProblem(error) && error.code === 'not_found') return <DeadLink />;
  if (link.data === null) return <PasswordPrompt header={header} onPass={setPass} />;
  return (
    <main tabIndex={-1} className={shell.main}>
      <Loaded query={{ ...link, data: link.data }}>
        {(page) => {
          const View = VIEWS[page.shows];
          return (
            <Suspense fallback={<LoadingState />}>
              <View header={header} page={page} />
              <Group justify="center" gap="xs" mt="xl">
                <Text size="xs" c="dimmed">
                  Powered by
                </Text>
                <Logo size={20} />
              </Group>
            </Suspense>
          );
        }}
      </Loaded>
    </main>
  );
}

function DeadLink(): ReactNode {
  return (
    <AuthCard title="This link does not work" description="It was revoked or not copied whole, or its page is gone.">
      <Text size="sm">Ask whoever sent it for a new one.</Text>
    </AuthCard>
  );
}

function PasswordPrompt({ header, onPass }: { header: ShareHeaders; onPass: (pass: string) => void }): ReactNode {
  const { form, submission } = useApiForm({
    initialValues: { password: '' },
    send: (body) => client.POST('/api/share/unlock', { params: { header }, body }),
    onDone: ({ pass }) => onPass(pass),
  });
  return (
    <AuthCard title="Shared figures" description="Enter the password that came with the link.">
      <Form submission={submission} action="Open">
        <PasswordInput
          label="Password"
          autoComplete="off"
          required
          withAsterisk={false}
          {...form.getInputProps('password')}
        />
      </Form>
    </AuthCard>
  );
}
