import { Injectable } from '@nestjs/common';
import type { Project } from '../projects/project.entity.js';
import { exportSetup } from './export-setup.js';
import { SetupApplier } from './setup-applier.js';
import type { ApplyReportDto, ApplySetupDto, SetupDto } from './setup.dto.js';
import { SetupServices } from './stored-setup.js';

@Injectable()
export class SetupTransferService {
  constructor(private readonly services: SetupServices) {}

  async export(project: Project): Promise<SetupDto> {
    return exportSetup(await this.services.read(project.id));
  }

  async apply(project: Project, input: ApplySetupDto): Promise<ApplyReportDto> {
    const stored = await this.services.read(project.id, input.setup);
    return new SetupApplier(this.services, project, stored, input).apply();
  }
}
