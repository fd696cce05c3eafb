import { PasswordInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { client } from '../api/client.js';
import { Form } from '../ui/form.js';
import { useApiForm } from '../ui/use-api-form.js';
import { AuthCard } from './auth-card.js';

/** Anyone can write `next` into a link, so it counts only if it stays on this server. */
function nextPage(): string {
  const next = URL.parse(new URLSearchParams(location.search).get('next') ?? '/', location.origin);
  return next?.href.startsWith(`${location.origin}/`) ? next.href : '/';
}

export function SignInPage(): ReactNode {
  return <SignIn onDone={() => location.replace(nextPage())} />;
}

export function SignIn({ description, onDone }: { description?: string; onDone: () => unknown }): ReactNode {
  const { form, submission } = useApiForm({
    initialValues: { email: '', password: '' },
    send: (body) => client.POST('/api/auth/login', { body }),
    onDone,
  });
  return (
    <AuthCard
      title="Sign in"
      description={description}
      footer="No account, or a forgotten password? An admin can give you a link. A new server prints the first admin's link when it starts."
    >
      <Form submission={submission} action="Sign in">
        <TextInput
          label="Email"
          inputMode="email"
          autoComplete="username"
          autoCapitalize="none"
          autoFocus
          required
          withAsterisk={false}
          {...form.getInputProps('email')}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          withAsterisk={false}
          {...form.getInputProps('password')}
        />
      </Form>
    </AuthCard>
  );
}
