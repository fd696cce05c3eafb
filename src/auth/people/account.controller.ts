import { Body, Controller, Get, Ip, Patch, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Endpoint } from '../../platform/http/endpoint.decorator.js';
import { Problem } from '../../platform/http/problem.js';
import { type Caller, CurrentCaller } from '../caller.js';
import { hashPassword, PasswordsService } from './passwords.service.js';
import { PeopleService } from './people.service.js';
import { AccountDto, ChangePasswordDto, toAccountDto, UpdateAccountDto } from './person.dto.js';

@ApiTags('Sign-in')
@Controller('api/auth')
export class AccountController {
  constructor(
    private readonly people: PeopleService,
    private readonly passwords: PasswordsService,
  ) {}

  @Get('me')
  @Endpoint({
    access: 'signedIn',
    summary: 'Get your account',
    description: 'Says who is signed in.',
    returns: AccountDto,
  })
  get(@CurrentCaller() caller: Caller): AccountDto {
    return caller.person;
  }

  @Patch('me')
  @Endpoint({
    access: 'signedIn',
    summary: 'Change your name',
    description: 'Others see it among the members, and beside your changes.',
    returns: AccountDto,
  })
  async update(@CurrentCaller() caller: Caller, @Body() input: UpdateAccountDto): Promise<AccountDto> {
    return toAccountDto(await this.people.update(caller.person.id, input));
  }

  @Post('password')
  @Endpoint({
    access: 'signedIn',
    summary: 'Change your password',
    description: 'Ends your other sessions. Your connections stay.',
    errors: ['rate_limited'],
  })
  async changePassword(
    @CurrentCaller() caller: Caller,
    @Ip() address: string,
    @Body() input: ChangePasswordDto,
  ): Promise<void> {
    const { id, email, passwordHash } = await this.people.get(caller.person.id);
    if (!(await this.passwords.matches({ email, password: input.currentPassword, address }, passwordHash))) {
      throw Problem.invalid({ field: 'currentPassword', message: 'is wrong' });
    }
    await this.people.setPassword(id, await hashPassword(input.newPassword), caller.sessionId);
  }
}
