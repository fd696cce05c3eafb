import {
  BadRequestException,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  PayloadTooLargeException,
} from '@nestjs/common';
import { FilesInterceptor } from '@nestjs/platform-express';
import type { Request } from 'express';
import { catchError, type Observable } from 'rxjs';
import { Problem } from '../../platform/http/problem.js';
import { closeUploads, MOST_BYTES, MOST_FILES, NAMELESS_STORAGE, tooLarge, type Upload } from './upload.js';

const OPTIONS = { storage: NAMELESS_STORAGE, limits: { fileSize: MOST_BYTES, fields: 0 }, defParamCharset: 'utf8' };
const EXPECTED = `must be whole and have only parts named file, at most ${MOST_FILES}, with options in the query`;

/** Spools the multipart `file`s, and closes them again if the request is refused. */
@Injectable()
export class UploadsInterceptor extends FilesInterceptor('file', MOST_FILES, OPTIONS) {
  override async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<Request>();
    if (Number(request.headers['content-length']) > MOST_BYTES) throw tooLarge();
    const answer = await Promise.resolve(super.intercept(context, next)).catch((error: Error) => {
      if (error instanceof PayloadTooLargeException) throw tooLarge();
      if (!(error instanceof BadRequestException) && !request.readableAborted) throw error;
      throw Problem.invalid({ field: 'request', message: `${EXPECTED} (${error.message})` });
    });
    return answer.pipe(
      catchError(async (error) => {
        await closeUploads((request.files ?? []) as unknown as Upload[]);
        throw error;
      }),
    );
  }
}
