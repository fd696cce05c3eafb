import { ApiProperty } from '@nestjs/swagger';
import type { Caller } from '../../auth/caller.js';

/** Who wrote. It is stored as a copy, so that it outlives the connection and the person. */
export class Actor {
  @ApiProperty({ enum: ['person', 'connection'] }) type!: 'person' | 'connection';
  @ApiProperty({ description: "The connection's name, or else the person's." }) name!: string;
  @ApiProperty({ format: 'uuid' }) personId!: string;
  @ApiProperty({ description: 'The person who wrote, or who made the connection.' }) personName!: string;
  @ApiProperty({ type: String, format: 'uuid', nullable: true }) connectionId!: string | null;
  @ApiProperty({ type: String, nullable: true, description: "The OAuth client's name." }) client!: string | null;
}

export function actorOf({ person, connection }: Caller): Actor {
  return {
    type: connection ? 'connection' : 'person',
    name: connection?.name ?? person.name,
    personId: person.id,
    personName: person.name,
    connectionId: connection?.id ?? null,
    client: connection?.client ?? null,
  };
}
