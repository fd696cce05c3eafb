import { PasswordInput, SimpleGrid, Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { client } from '../../api/client.js';
import { useAccount } from '../../shell/account.js';
import { Form } from '../../ui/form.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Section } from '../../ui/section.js';
import { notify } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { Sessions } from './sessions.js';

export function AccountPage(): ReactNode {
  return (
    <>
      <PageHeading title="Account" />
      <Stack gap="lg">
        <Profile />
        <Password />
        <Sessions />
      </Stack>
    </>
  );
}

function Profile(): ReactNode {
  const { name, email } = useAccount();
  const { form, submission } = useApiForm({
    initialValues: { name },
    send: (body) => client.PATCH('/api/auth/me', { body }),
    savedValues: (saved) => ({ name: saved.name }),
    onDone: () => notify('Saved.'),
  });
  return (
    <Section title="Profile" description="Others see your name beside your changes. An admin can change your address.">
      <Form submission={submission} action="Save">
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <TextInput label="Name" autoComplete="name" {...form.getInputProps('name')} />
          <TextInput label="Email address" autoComplete="username" value={email} readOnly variant="filled" />
        </SimpleGrid>
      </Form>
    </Section>
  );
}

const NO_PASSWORDS = { currentPassword: '', newPassword: '' };

function Password(): ReactNode {
  const { form, submission } = useApiForm({
    initialValues: NO_PASSWORDS,
    send: (body) => client.POST('/api/auth/password', { body }),
    savedValues: () => NO_PASSWORDS,
    onDone: () => notify('Your password is changed.'),
  });
  return (
    <Section title="Password" description="Changing it signs you out everywhere else. Your assistants stay connected.">
      <Form submission={submission} action="Change password">
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <PasswordInput
            label="Current password"
            autoComplete="current-password"
            {...form.getInputProps('currentPassword')}
          />
          <PasswordInput label="New password" autoComplete="new-password" {...form.getInputProps('newPassword')} />
        </SimpleGrid>
      </Form>
    </Section>
  );
}
