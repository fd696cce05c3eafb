import { Select, TagsInput, type TagsInputProps, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import type { ReactNode } from 'react';

/** A list of short values, none of which holds a space or a comma. */
export function ListField(props: TagsInputProps): ReactNode {
  return <TagsInput splitChars={[',', ' ']} {...props} placeholder={props.value?.length ? '' : props.placeholder} />;
}

interface Props {
  inputProps: (field: 'name' | 'domains' | 'timezone') => GetInputPropsReturnType;
  readOnly?: boolean;
}

/** What a project cannot do without. */
export function SiteFields({ inputProps, readOnly }: Props): ReactNode {
  const timezone = inputProps('timezone');
  // Browsers leave UTC and some zones' other names out of their list.
  const zones = [...new Set(['UTC', timezone.value as string, ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <>
      <TextInput
        label="Name"
        required
        withAsterisk={false}
        maxLength={100}
        readOnly={readOnly}
        {...inputProps('name')}
      />
      <ListField
        label="Domains"
        description="Only pages on these domains and their subdomains are counted."
        placeholder="shop.example"
        readOnly={readOnly}
        {...inputProps('domains')}
      />
      <Select
        label="Time zone"
        description="Its midnight ends the project's days."
        data={zones}
        searchable
        allowDeselect={false}
        nothingFoundMessage="No such time zone"
        readOnly={readOnly}
        {...timezone}
      />
    </>
  );
}
