import { useForm, type UseFormReturnType } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { SyntheticEvent } from 'react';
import { isProblem, type Problem, unwrap } from '../api/client.js';

export interface Submission {
  onSubmit: (event: SyntheticEvent<HTMLFormElement>) => void;
  isPending: boolean;
  /** A refusal that belongs to no field. */
  error: unknown;
}

interface Options<Values, Answer> {
  initialValues: Values;
  /** `changed` holds only the edited fields, so that a `PATCH` overwrites nobody else's edit. */
  send: (values: Values, changed: Partial<Values>) => Promise<{ data?: Answer; error?: Problem }>;
  /** For a form that stays open: what it shows after a save, such as the server's spelling of the values. */
  savedValues?: (answer: Answer) => Values;
  onDone: (answer: Answer) => unknown;
}

/** A form that the server validates: each of its complaints shows at the field that it names. */
export function useApiForm<Values extends Record<string, unknown>, Answer>({
  initialValues,
  send,
  savedValues,
  onDone,
}: Options<Values, Answer>): { form: UseFormReturnType<Values>; submission: Submission } {
  const form = useForm<Values>({ initialValues });

  const complaintsOf = (error: unknown): [string, string][] =>
    (isProblem(error) ? (error.errors ?? []) : []).flatMap(({ field, message }): [string, string][] => {
      const name = field.split(/[.[]/).find((part) => part in initialValues);
      // A message continues its field's name, unless it is about one entry of a list.
      return name ? [[name, `This ${message}.`.replace(/^This entry/, 'Entry')]] : [];
    });

  const mutation = useMutation({
    mutationFn: (values: Values) => {
      const changed = Object.entries(values).filter(([name]) => form.isDirty(name));
      return unwrap(send(values, Object.fromEntries(changed) as Partial<Values>));
    },
    onSuccess: (answer) => {
      if (savedValues) {
        form.setInitialValues(savedValues(answer));
        form.reset();
      }
      return onDone(answer);
    },
    onError: (error) => form.setErrors(Object.fromEntries(complaintsOf(error))),
  });

  return {
    form,
    submission: {
      onSubmit: form.onSubmit((values) => mutation.mutate(values)),
      isPending: mutation.isPending,
      error: complaintsOf(mutation.error).length > 0 ? null : mutation.error,
    },
  };
}
