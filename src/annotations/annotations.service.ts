import { Injectable } from '@nestjs/common';
import { Between } from 'typeorm';
import type { Page } from '../platform/http/page.js';
import { Problem } from '../platform/http/problem.js';
import type { Project } from '../projects/project.entity.js';
import { type ItemStore, ItemStores } from '../setup-runs/items/item-store.js';
import type { AnnotationsQuery, CreateAnnotationDto, UpdateAnnotationDto } from './annotation.dto.js';
import type { Annotation } from './annotation.entity.js';
import { ANNOTATION, type AnnotationState } from './annotation.kind.js';

@Injectable()
export class AnnotationsService {
  private readonly annotations: ItemStore<Annotation>;

  constructor(stores: ItemStores) {
    this.annotations = stores.register(ANNOTATION);
  }

  all(projectId: string): Promise<AnnotationState[]> {
    return this.annotations.all(projectId);
  }

  list(project: Project, { from, to, ...page }: AnnotationsQuery): Promise<Page<AnnotationState>> {
    if (from && to && to < from) throw Problem.invalid({ field: 'to', message: 'must not be before from' });
    return this.annotations.list(project.id, page, { day: Between(from ?? '-infinity', to ?? 'infinity') });
  }

  get(project: Project, id: string): Promise<AnnotationState> {
    return this.annotations.get(project.id, id);
  }

  create(project: Project, input: CreateAnnotationDto): Promise<AnnotationState> {
    return this.annotations.create(project, input);
  }

  update(project: Project, id: string, input: UpdateAnnotationDto): Promise<AnnotationState> {
    return this.annotations.update(project.id, id, input);
  }

  remove(project: Project, id: string): Promise<void> {
    return this.annotations.remove(project.id, id);
  }
}
