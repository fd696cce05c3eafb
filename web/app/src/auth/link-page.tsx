import { PasswordInput, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { client, isProblem, type Schemas, unwrap } from '../api/client.js';
import { Form } from '../ui/form.js';
import { Loaded } from '../ui/states.js';
import { useApiForm } from '../ui/use-api-form.js';
import { AuthCard, DeadEnd } from './auth-card.js';

type Link = Schemas['LinkDto'];

const WORDS: Record<Link['kind'], { title: string; description: string; action: string }> = {
  firstAdmin: {
    title: 'Welcome to Tallyback',
    description: 'Create the first account. It is an admin, and can invite everyone else.',
    action: 'Create account',
  },
  invitation: { title: 'Join Tallyback', description: 'You have been invited. Choose a password.', action: 'Join' },
  reset: {
    title: 'Choose a new password',
    description: 'This signs you out everywhere else.',
    action: 'Set password',
  },
};

export function LinkPage(): ReactNode {
  const { hash: token, pathname } = useLocation();
  const link = useQuery({
    queryKey: ['link', token],
    queryFn: () => unwrap(client.POST('/api/auth/link/describe', { body: { token } })),
    enabled: token !== '',
    // Once used, the link would read as dead while the next page loads.
    staleTime: 'static',
  });
  if (!token || isProblem(link.error, 'not_found') || isProblem(link.error, 'invalid_input')) {
    const remedy =
      pathname === '/welcome'
        ? 'Until someone has an account, each start of the server prints a new one.'
        : 'Ask an admin for a new one.';
    const description = `It was used or replaced, has expired, or was not copied whole. ${remedy}`;
    return <DeadEnd title="This link does not work" description={description} />;
  }
  return (
    <Loaded query={link} loading={null}>
      {(data) => <LinkForm key={token} token={token} link={data} />}
    </Loaded>
  );
}

function LinkForm({ token, link }: { token: string; link: Link }): ReactNode {
  const { title, description, action } = WORDS[link.kind];
  const { form, submission } = useApiForm({
    // Until someone gives a name, their address stands in for it.
    initialValues: { email: link.email ?? '', name: link.name === link.email ? '' : (link.name ?? ''), password: '' },
    send: ({ name, ...values }) =>
      client.POST('/api/auth/link/accept', { body: { ...values, token, name: name.trim() || undefined } }),
    // Replacing the page takes the token out of the browser's back button.
    onDone: () => location.replace('/'),
  });
  return (
    <AuthCard title={title} description={description}>
      <Form submission={submission} action={action}>
        <TextInput
          label="Email"
          inputMode="email"
          autoComplete="username"
          autoCapitalize="none"
          required
          withAsterisk={false}
          readOnly={link.email !== null}
          variant={link.email ? 'filled' : 'default'}
          {...form.getInputProps('email')}
        />
        {link.kind !== 'reset' && (
          <TextInput
            label="Name"
            description="Optional. Shown beside your changes."
            autoComplete="name"
            {...form.getInputProps('name')}
          />
        )}
        <PasswordInput
          label="Password"
          description="At least 8 characters."
          autoComplete="new-password"
          required
          withAsterisk={false}
          {...form.getInputProps('password')}
        />
      </Form>
    </AuthCard>
  );
}
