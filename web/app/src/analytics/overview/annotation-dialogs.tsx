import { Button, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { client, unwrap } from '../../api/client.js';
import { inProject } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { ProblemAlert } from '../../ui/problem-alert.js';
import { Row, Rows } from '../../ui/rows.js';
import { notify } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { formatDay } from '../shared/formats.js';
import type { Annotation } from '../shared/report-source.js';

const ONE = '/api/projects/{projectId}/annotations/{annotationId}';

type Project = { id: string };

const paramsOf = (project: Project, { id }: Annotation): { path: { projectId: string; annotationId: string } } => ({
  path: { projectId: project.id, annotationId: id },
});

interface FormProps {
  project: Project;
  /** An annotation to edit, or the day of a new one. */
  subject: Annotation | string;
  onClose: () => void;
}

function AnnotationForm({ project, subject, onClose }: FormProps): ReactNode {
  const isNew = typeof subject === 'string';
  const { form, submission } = useApiForm({
    initialValues: isNew ? { day: subject, text: '' } : { day: subject.day, text: subject.text },
    send: (values, changed) =>
      isNew
        ? client.POST('/api/projects/{projectId}/annotations', { params: inProject(project), body: values })
        : client.PATCH(ONE, { params: paramsOf(project, subject), body: changed }),
    onDone: ({ day }) => {
      notify(`Saved the annotation of ${formatDay(day)}`);
      onClose();
    },
  });
  return (
    <Form submission={submission} action={isNew ? 'Add annotation' : 'Save'} onCancel={onClose}>
      <TextInput
        label="What happened"
        placeholder="New checkout released"
        required
        autoFocus
        data-autofocus
        {...form.getInputProps('text')}
      />
      <TextInput label="Day" type="date" required {...form.getInputProps('day')} />
    </Form>
  );
}

export function NewAnnotationDialog({ day, ...props }: Omit<FormProps, 'subject'> & { day: string }): ReactNode {
  return (
    <Dialog title="New annotation" onClose={props.onClose}>
      <AnnotationForm subject={day} {...props} />
    </Dialog>
  );
}

interface Props {
  /** Without it the annotations are only read. */
  project: Project | undefined;
  annotations: Annotation[];
  onClose: () => void;
}

export function AnnotationsDialog({ project, annotations, onClose }: Props): ReactNode {
  const [edited, setEdited] = useState<Annotation>();
  const remove = useMutation({
    mutationFn: (params: ReturnType<typeof paramsOf>) => unwrap(client.DELETE(ONE, { params })),
    onSuccess: () => {
      notify('Removed the annotation');
      if (annotations.length === 1) onClose();
    },
  });
  return (
    <Dialog title={edited ? 'Edit annotation' : 'Annotations'} onClose={onClose}>
      {project && edited ? (
        <AnnotationForm project={project} subject={edited} onClose={onClose} />
      ) : (
        <Rows label="Annotations">
          {annotations.map((annotation) => (
            <Row key={annotation.id} title={annotation.text} details={formatDay(annotation.day)}>
              {project && (
                <>
                  <Button variant="default" size="xs" onClick={() => setEdited(annotation)}>
                    Edit
                  </Button>
                  <Button
                    variant="light"
                    color="red"
                    size="xs"
                    disabled={remove.isPending}
                    onClick={() => remove.mutate(paramsOf(project, annotation))}
                  >
                    Remove
                  </Button>
                </>
              )}
            </Row>
          ))}
        </Rows>
      )}
      <ProblemAlert error={remove.error} />
    </Dialog>
  );
}
