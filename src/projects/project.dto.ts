import { ApiProperty, IntersectionType } from '@nestjs/swagger';
import { IANAZone } from 'luxon';
import proxyAddr from 'proxy-addr';
import { BooleanField, IntegerField, ObjectField, TextField, tidyText } from '../platform/http/fields.js';
import { PageOf } from '../platform/http/page.js';
import { PartialInput } from '../platform/http/partial-input.js';
import { toHostName } from './host-name.js';
import { type Role, ROLES } from './members/member.entity.js';
import { DEFAULT_LIMITS, type Limits } from './project.entity.js';

const LimitField = (kind: keyof Limits): PropertyDecorator =>
  IntegerField({ min: 0, max: 100_000, example: DEFAULT_LIMITS[kind] });

class LimitsDto implements Limits {
  @LimitField('rules') rules!: number;
  @LimitField('funnels') funnels!: number;
  @LimitField('dashboards') dashboards!: number;
  @LimitField('widgets') widgets!: number;
  @LimitField('annotations') annotations!: number;
}

class UpdateLimitsDto extends PartialInput(LimitsDto) {}

function addressFault(text: string): string | undefined {
  try {
    proxyAddr.compile(text);
    return undefined;
  } catch {
    return 'must be an IP address or a range such as 203.0.113.0/24';
  }
}

const PathPatternsField = (description: string, example: string): PropertyDecorator =>
  TextField({
    max: 200,
    list: { max: 50 },
    description,
    example: [example],
    fault: (text) => (/^\/\S*$/.test(text) ? undefined : 'must start with / and have no spaces'),
  });

export class CreateProjectDto {
  @TextField({ max: 100, example: 'Shop' })
  name!: string;

  @TextField({
    max: 253,
    list: { min: 1, max: 50 },
    description: 'The hosts that may send events, each with its subdomains.',
    example: ['shop.example'],
    canonical: toHostName,
    fault: (text) =>
      /^([\w-]+(\.[\w-]+)*|\[[\da-f:]+\])$/.test(text) ? undefined : 'must be a host such as shop.example',
  })
  domains!: string[];

  @TextField({
    max: 64,
    description: "The zone whose midnight ends the project's days.",
    example: 'Europe/Berlin',
    fault: (text) => (IANAZone.isValidZone(text) ? undefined : 'must be an IANA time zone such as Europe/Berlin'),
  })
  timezone!: string;
}

class ProjectOptionsDto {
  @BooleanField({
    description: 'While true, connections can read and preview, but neither write nor undo.',
    example: false,
  })
  frozen!: boolean;

  @TextField({
    max: 50,
    list: { max: 100 },
    description: 'Events from these addresses or ranges are dropped.',
    example: ['203.0.113.0/24'],
    fault: addressFault,
  })
  excludedAddresses!: string[];

  @PathPatternsField('Events on these paths are dropped. `*` stands for anything.', '/admin/*')
  excludedPaths!: string[];

  @TextField({
    max: 40,
    list: { max: 20 },
    description: 'Query keys to keep, besides the default ones. Their values are still scrubbed.',
    example: ['color'],
    canonical: (text) => tidyText(text).toLowerCase(),
    fault: (text) => (/[\s,]/.test(text) ? 'must have no spaces or commas' : undefined),
  })
  queryKeys!: string[];

  @PathPatternsField('Paths whose numbers are not personal, and so are not replaced by `:id`.', '/products/*')
  numberedPaths!: string[];
}

const ProjectSettingsDto = IntersectionType(CreateProjectDto, ProjectOptionsDto);

export class UpdateProjectDto extends PartialInput(ProjectSettingsDto) {
  @ObjectField(UpdateLimitsDto, {
    optional: true,
    description: 'Instance admins only. A limit may be below what is there.',
  })
  limits?: UpdateLimitsDto;
}

export class ProjectDto extends ProjectSettingsDto {
  @ApiProperty({ format: 'uuid' }) id!: string;
  @ApiProperty() limits!: LimitsDto;
  @ApiProperty({ enum: ROLES, description: "The caller's role. An instance admin owns every project." }) role!: Role;
  @ApiProperty() createdAt!: Date;
}

export class ProjectPageDto extends PageOf(ProjectDto) {}
