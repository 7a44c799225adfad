// `check` needs no cdk8s, so it has a bundle without the other commands, which starts sooner and takes less memory.
import { defineCheck } from './check';
import { start } from './start';

start([defineCheck]);
