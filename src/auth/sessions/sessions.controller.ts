import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { TextField } from '../../platform/http/fields.js';
import { Settings } from '../../platform/settings.js';
import { SESSION_COOKIE, SESSION_MS, SessionsService } from './sessions.service.js';

class SignInDto {
  @TextField({ max: 254, example: 'admin@example.com' }) email!: string;
  @TextField({ max: 1000, canonical: (text) => text, example: 'your password' }) password!: string;
}

class PersonDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() email!: string;
  @ApiProperty() name!: string;
  @ApiProperty() isAdmin!: boolean;
}

@ApiTags('Sign-in')
@Controller('api/auth')
export class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly settings: Settings,
  ) {}

  @Post('login')
  @Endpoint({
    access: 'public',
    summary: 'Sign in',
    description: 'Sets a session cookie that lasts 30 days.',
    returns: PersonDto,
    errors: ['unauthenticated'],
  })
  async signIn(@Body() input: SignInDto, @Res({ passthrough: true }) response: Response): Promise<PersonDto> {
    const { person, token } = await this.sessions.signIn(input.email, input.password);
    const secure = this.settings.publicUrl.startsWith('https:');
    response.cookie(SESSION_COOKIE, token, { httpOnly: true, sameSite: 'lax', secure, maxAge: SESSION_MS });
    return { id: person.id, email: person.email, name: person.name, isAdmin: person.isAdmin };
  }
}
