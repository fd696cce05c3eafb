import { Module } from '@nestjs/common';
import { FolderCopier } from './folder-copier.js';

@Module({ providers: [FolderCopier] })
export class BackupModule {}
