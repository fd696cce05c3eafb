import { Checkbox, Radio, Stack, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';
import type { Project } from '../../shell/project.js';
import { type Access, ACCESS, type Connection } from './connections.js';

export type ConnectionValues = Pick<Connection, 'name' | 'access' | 'projectIds'>;

interface Props {
  form: UseFormReturnType<ConnectionValues>;
  accessChoices: Access[];
  projectChoices: Project[];
}

export function ConnectionFields({ form, accessChoices, projectChoices }: Props): ReactNode {
  return (
    <>
      <TextInput
        label="Name"
        description="Its changes are listed under this name."
        required
        withAsterisk={false}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <Radio.Group label="Access" {...form.getInputProps('access')}>
        <Stack gap="xs" mt={6}>
          {accessChoices.map((access) => (
            <Radio key={access} value={access} label={ACCESS[access].label} description={ACCESS[access].description} />
          ))}
        </Stack>
      </Radio.Group>
      <Checkbox.Group label="Projects" {...form.getInputProps('projectIds')}>
        <Stack gap="xs" my={6}>
          {projectChoices.map(({ id, name }) => (
            <Checkbox key={id} value={id} label={name} />
          ))}
        </Stack>
      </Checkbox.Group>
    </>
  );
}
