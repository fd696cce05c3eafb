import { Controller, Get } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { Database } from '../database/database.js';
import { Endpoint } from '../http/endpoint.decorator.js';
import { VERSION } from '../version.js';

class HealthDto {
  @ApiProperty({ enum: ['ok'] }) status!: 'ok';
  @ApiProperty({ example: VERSION }) version!: string;
}

@ApiTags('Server')
@Controller('api/health')
export class HealthController {
  constructor(private readonly database: Database) {}

  @Get()
  @Endpoint({
    access: 'public',
    summary: 'Check health',
    description: 'Answers 200 once the server is ready and for as long as it reaches its database.',
    returns: HealthDto,
    errors: ['unavailable'],
  })
  async check(): Promise<HealthDto> {
    await this.database.query('SELECT 1');
    return { status: 'ok', version: VERSION };
  }
}
