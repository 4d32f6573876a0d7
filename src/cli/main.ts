#!/usr/bin/env node
import { Command } from "commander";
import { VERSION } from "../core/package.ts";

await new Command("answerkey").version(VERSION).parseAsync();
