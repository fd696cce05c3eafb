import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { client } from '../../api/client.js';
import { useProject } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { notify } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { ConditionFields } from './condition-fields.js';
import type { Rule, RuleDraft } from './conditions.js';
import { RulePreview } from './rule-preview.js';

/** Edits a rule, or creates one from a draft. */
export function RuleEditor({ rule, onClose }: { rule: Rule | RuleDraft; onClose: () => void }): ReactNode {
  const projectId = useProject().id;
  const ruleId = 'id' in rule ? rule.id : undefined;
  const { form, submission } = useApiForm({
    initialValues: { name: rule.name, conditions: rule.conditions },
    send: (values, changed) =>
      ruleId
        ? client.PATCH('/api/projects/{projectId}/rules/{ruleId}', {
            params: { path: { projectId, ruleId } },
            body: changed,
          })
        : client.POST('/api/projects/{projectId}/rules', { params: { path: { projectId } }, body: values }),
    onDone: ({ name }) => {
      notify(`Saved “${name}”`);
      onClose();
    },
  });
  return (
    <Dialog title={ruleId ? 'Edit feature' : 'New feature'} onClose={onClose} size="44rem" closeOnClickOutside={false}>
      <Form submission={submission} action={ruleId ? 'Save' : 'Create feature'} onCancel={onClose}>
        <TextInput label="Name" placeholder="Add to cart" required data-autofocus {...form.getInputProps('name')} />
        <ConditionFields
          conditions={form.values.conditions}
          error={form.errors.conditions}
          onChange={(conditions) => form.setFieldValue('conditions', conditions)}
        />
        <RulePreview conditions={form.values.conditions} />
      </Form>
    </Dialog>
  );
}
