// biome-ignore-all format: generated
// Made by `python -m rollbook_server.schema` from the server's classes. Do not edit.

export interface Commands {
  "act": { args: FalloutActArgs; result: Nothing };
  "advance": { args: CustomAdvanceArgs; result: Nothing };
  "advantage.grant": { args: HigherPowerAdvantageGrantArgs; result: Nothing };
  "advantage.remove": { args: HigherPowerAdvantageRemoveArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "aid.offer": { args: HigherPowerAidOfferArgs; result: Nothing };
  "aid.withdraw": { args: HigherPowerAidWithdrawArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: HigherPowerAttackArgs | FalloutAttackArgs; result: HigherPowerAttacked | Waiting | FalloutAttacked };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "build": { args: FalloutBuildArgs; result: FalloutBuilt };
  "build.request": { args: FalloutBuildRequestArgs; result: Waiting };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: HigherPowerCheckArgs | FalloutCheckArgs; result: HigherPowerChecked | FalloutChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.apply": { args: FalloutConditionApplyArgs; result: Nothing };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "contest.roll": { args: HigherPowerContestRollArgs; result: HigherPowerContested };
  "contest.start": { args: HigherPowerContestStartArgs; result: HigherPowerContested };
  "correct": { args: CorrectArgs; result: Nothing };
  "cover": { args: FalloutCoverArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "extinguish": { args: FalloutExtinguishArgs; result: Nothing };
  "feat.grant": { args: CustomFeatGrantArgs; result: Nothing };
  "field.set": { args: CustomFieldSetArgs; result: Nothing };
  "fork": { args: ForkArgs; result: Forked };
  "game.load": { args: CustomGameLoadArgs; result: CustomLoaded };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "hazard": { args: FalloutHazardArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "heroism.award": { args: HigherPowerHeroismAwardArgs; result: Nothing };
  "heroism.feat": { args: HigherPowerHeroismFeatArgs; result: Nothing };
  "heroism.spend": { args: HigherPowerHeroismSpendArgs; result: Record<string, unknown> };
  "irradiate": { args: FalloutIrradiateArgs; result: Nothing };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.buy": { args: FalloutItemBuyArgs; result: FalloutTraded };
  "item.correct": { args: FalloutItemCorrectArgs; result: Nothing };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.pick_up": { args: FalloutItemPickUpArgs; result: FalloutPickedUp };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "item.sell": { args: FalloutItemSellArgs; result: FalloutTraded };
  "karma.award": { args: FalloutKarmaAwardArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "morale.change": { args: HigherPowerMoraleChangeArgs; result: Nothing };
  "move": { args: HigherPowerMoveArgs | FalloutMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "perk.take": { args: FalloutPerkTakeArgs; result: Nothing };
  "points.spend": { args: HigherPowerPointsSpendArgs; result: Nothing };
  "poison": { args: FalloutPoisonArgs; result: Nothing };
  "pool.change": { args: CustomPoolChangeArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "reload": { args: FalloutReloadArgs; result: FalloutReloaded };
  "repair": { args: FalloutRepairArgs; result: FalloutRepaired };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "revive": { args: FalloutReviveArgs; result: FalloutTreated };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "shock.clear": { args: HigherPowerShockClearArgs; result: Nothing };
  "skill.invent": { args: HigherPowerSkillInventArgs; result: Nothing };
  "skill.raise": { args: FalloutSkillRaiseArgs; result: FalloutSkillRaised };
  "skill.tag": { args: FalloutSkillTagArgs; result: Nothing };
  "stance": { args: FalloutStanceArgs; result: Nothing };
  "stray.settle": { args: FalloutStraySettleArgs; result: Nothing };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "trait.swap": { args: FalloutTraitSwapArgs; result: Nothing };
  "treat": { args: FalloutTreatArgs; result: FalloutTreated };
  "tripod": { args: FalloutTripodArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "unload": { args: FalloutUnloadArgs; result: Nothing };
  "use": { args: FalloutUseArgs; result: Nothing };
  "xp.award": { args: XpAwardArgs; result: Nothing };
  "xp.spend": { args: HigherPowerXpSpendArgs | FalloutXpSpendArgs; result: HigherPowerCost | FalloutSpentNothing };
}

export interface Queries {
  "action.odds": { args: CustomActionOddsQuery; result: Odds };
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "attack.odds": { args: FalloutAttackOddsQuery; result: FalloutAttackOdds };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "check.odds": { args: CustomCheckOddsQuery; result: Odds };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "game.check": { args: CustomGameCheckQuery; result: CustomDraft };
  "game.file": { args: CustomGameFileQuery; result: CustomFileText };
  "ground": { args: FalloutGroundQuery; result: FalloutGround };
  "level.choices": { args: FalloutLevelChoicesQuery; result: FalloutLevelChoices };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "size_up": { args: FalloutSizeUpQuery; result: FalloutSizedUp };
  "skill.areas": { args: FalloutSkillAreasQuery; result: FalloutAllAreas };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface HostCalls {
  "import.next": { args: ImportNextHostCall; result: Importing };
  "import.start": { args: ImportStartHostCall; result: Importing };
  "systems.list": { args: SystemsListHostCall; result: HostingSystems };
  "table.delete": { args: TableDeleteHostCall; result: Nothing };
  "table.gms": { args: TableGmsHostCall; result: GMs };
  "table.link": { args: TableLinkHostCall; result: GMLink };
  "table.rename": { args: TableRenameHostCall; result: Nothing };
  "tables.list": { args: TablesListHostCall; result: Tables };
}

export interface HigherPowerCommands {
  "advantage.grant": { args: HigherPowerAdvantageGrantArgs; result: Nothing };
  "advantage.remove": { args: HigherPowerAdvantageRemoveArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "aid.offer": { args: HigherPowerAidOfferArgs; result: Nothing };
  "aid.withdraw": { args: HigherPowerAidWithdrawArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: HigherPowerAttackArgs; result: HigherPowerAttacked | Waiting };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: HigherPowerCheckArgs; result: HigherPowerChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "contest.roll": { args: HigherPowerContestRollArgs; result: HigherPowerContested };
  "contest.start": { args: HigherPowerContestStartArgs; result: HigherPowerContested };
  "correct": { args: CorrectArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "fork": { args: ForkArgs; result: Forked };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "heroism.award": { args: HigherPowerHeroismAwardArgs; result: Nothing };
  "heroism.feat": { args: HigherPowerHeroismFeatArgs; result: Nothing };
  "heroism.spend": { args: HigherPowerHeroismSpendArgs; result: Record<string, unknown> };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "morale.change": { args: HigherPowerMoraleChangeArgs; result: Nothing };
  "move": { args: HigherPowerMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "points.spend": { args: HigherPowerPointsSpendArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "shock.clear": { args: HigherPowerShockClearArgs; result: Nothing };
  "skill.invent": { args: HigherPowerSkillInventArgs; result: Nothing };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "xp.award": { args: XpAwardArgs; result: Nothing };
  "xp.spend": { args: HigherPowerXpSpendArgs; result: HigherPowerCost };
}

export interface HigherPowerQueries {
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface FalloutCommands {
  "act": { args: FalloutActArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: FalloutAttackArgs; result: FalloutAttacked | Waiting };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "build": { args: FalloutBuildArgs; result: FalloutBuilt };
  "build.request": { args: FalloutBuildRequestArgs; result: Waiting };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: FalloutCheckArgs; result: FalloutChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.apply": { args: FalloutConditionApplyArgs; result: Nothing };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "correct": { args: CorrectArgs; result: Nothing };
  "cover": { args: FalloutCoverArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "extinguish": { args: FalloutExtinguishArgs; result: Nothing };
  "fork": { args: ForkArgs; result: Forked };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "hazard": { args: FalloutHazardArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "irradiate": { args: FalloutIrradiateArgs; result: Nothing };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.buy": { args: FalloutItemBuyArgs; result: FalloutTraded };
  "item.correct": { args: FalloutItemCorrectArgs; result: Nothing };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.pick_up": { args: FalloutItemPickUpArgs; result: FalloutPickedUp };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "item.sell": { args: FalloutItemSellArgs; result: FalloutTraded };
  "karma.award": { args: FalloutKarmaAwardArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "move": { args: FalloutMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "perk.take": { args: FalloutPerkTakeArgs; result: Nothing };
  "poison": { args: FalloutPoisonArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "reload": { args: FalloutReloadArgs; result: FalloutReloaded };
  "repair": { args: FalloutRepairArgs; result: FalloutRepaired };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "revive": { args: FalloutReviveArgs; result: FalloutTreated };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "skill.raise": { args: FalloutSkillRaiseArgs; result: FalloutSkillRaised };
  "skill.tag": { args: FalloutSkillTagArgs; result: Nothing };
  "stance": { args: FalloutStanceArgs; result: Nothing };
  "stray.settle": { args: FalloutStraySettleArgs; result: Nothing };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "trait.swap": { args: FalloutTraitSwapArgs; result: Nothing };
  "treat": { args: FalloutTreatArgs; result: FalloutTreated };
  "tripod": { args: FalloutTripodArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "unload": { args: FalloutUnloadArgs; result: Nothing };
  "use": { args: FalloutUseArgs; result: Nothing };
  "xp.award": { args: XpAwardArgs; result: Nothing };
  "xp.spend": { args: FalloutXpSpendArgs; result: FalloutSpentNothing };
}

export interface FalloutQueries {
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "attack.odds": { args: FalloutAttackOddsQuery; result: FalloutAttackOdds };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "ground": { args: FalloutGroundQuery; result: FalloutGround };
  "level.choices": { args: FalloutLevelChoicesQuery; result: FalloutLevelChoices };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "size_up": { args: FalloutSizeUpQuery; result: FalloutSizedUp };
  "skill.areas": { args: FalloutSkillAreasQuery; result: FalloutAllAreas };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface D20Commands {
  "act": { args: CustomActArgs; result: CustomChecked };
  "advance": { args: CustomAdvanceArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: CustomAttackArgs; result: CustomChecked | Waiting };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: CustomCheckArgs; result: CustomChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.apply": { args: CustomConditionApplyArgs; result: Nothing };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "correct": { args: CorrectArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "feat.grant": { args: CustomFeatGrantArgs; result: Nothing };
  "field.set": { args: CustomFieldSetArgs; result: Nothing };
  "fork": { args: ForkArgs; result: Forked };
  "game.load": { args: CustomGameLoadArgs; result: CustomLoaded };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "move": { args: CustomMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "pool.change": { args: CustomPoolChangeArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "xp.award": { args: XpAwardArgs; result: Nothing };
}

export interface D20Queries {
  "action.odds": { args: CustomActionOddsQuery; result: Odds };
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "check.odds": { args: CustomCheckOddsQuery; result: Odds };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "game.check": { args: CustomGameCheckQuery; result: CustomDraft };
  "game.file": { args: CustomGameFileQuery; result: CustomFileText };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface PercentileCommands {
  "act": { args: CustomActArgs; result: CustomChecked };
  "advance": { args: CustomAdvanceArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: CustomAttackArgs; result: CustomChecked | Waiting };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: CustomCheckArgs; result: CustomChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.apply": { args: CustomConditionApplyArgs; result: Nothing };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "correct": { args: CorrectArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "feat.grant": { args: CustomFeatGrantArgs; result: Nothing };
  "field.set": { args: CustomFieldSetArgs; result: Nothing };
  "fork": { args: ForkArgs; result: Forked };
  "game.load": { args: CustomGameLoadArgs; result: CustomLoaded };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "move": { args: CustomMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "pool.change": { args: CustomPoolChangeArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "xp.award": { args: XpAwardArgs; result: Nothing };
}

export interface PercentileQueries {
  "action.odds": { args: CustomActionOddsQuery; result: Odds };
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "check.odds": { args: CustomCheckOddsQuery; result: Odds };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "game.check": { args: CustomGameCheckQuery; result: CustomDraft };
  "game.file": { args: CustomGameFileQuery; result: CustomFileText };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface TwoD6Commands {
  "act": { args: CustomActArgs; result: CustomChecked };
  "advance": { args: CustomAdvanceArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: CustomAttackArgs; result: CustomChecked | Waiting };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: CustomCheckArgs; result: CustomChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.apply": { args: CustomConditionApplyArgs; result: Nothing };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "correct": { args: CorrectArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "feat.grant": { args: CustomFeatGrantArgs; result: Nothing };
  "field.set": { args: CustomFieldSetArgs; result: Nothing };
  "fork": { args: ForkArgs; result: Forked };
  "game.load": { args: CustomGameLoadArgs; result: CustomLoaded };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "move": { args: CustomMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "pool.change": { args: CustomPoolChangeArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "xp.award": { args: XpAwardArgs; result: Nothing };
}

export interface TwoD6Queries {
  "action.odds": { args: CustomActionOddsQuery; result: Odds };
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "check.odds": { args: CustomCheckOddsQuery; result: Odds };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "game.check": { args: CustomGameCheckQuery; result: CustomDraft };
  "game.file": { args: CustomGameFileQuery; result: CustomFileText };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface DicePoolCommands {
  "act": { args: CustomActArgs; result: CustomChecked };
  "advance": { args: CustomAdvanceArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: CustomAttackArgs; result: CustomChecked | Waiting };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: CustomCheckArgs; result: CustomChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.apply": { args: CustomConditionApplyArgs; result: Nothing };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "correct": { args: CorrectArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "feat.grant": { args: CustomFeatGrantArgs; result: Nothing };
  "field.set": { args: CustomFieldSetArgs; result: Nothing };
  "fork": { args: ForkArgs; result: Forked };
  "game.load": { args: CustomGameLoadArgs; result: CustomLoaded };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "move": { args: CustomMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "pool.change": { args: CustomPoolChangeArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "xp.award": { args: XpAwardArgs; result: Nothing };
}

export interface DicePoolQueries {
  "action.odds": { args: CustomActionOddsQuery; result: Odds };
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "check.odds": { args: CustomCheckOddsQuery; result: Odds };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "game.check": { args: CustomGameCheckQuery; result: CustomDraft };
  "game.file": { args: CustomGameFileQuery; result: CustomFileText };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface CustomCommands {
  "act": { args: CustomActArgs; result: CustomChecked };
  "advance": { args: CustomAdvanceArgs; result: Nothing };
  "aftermath.award": { args: AftermathAwardArgs; result: Reward };
  "aftermath.close": { args: AftermathCloseArgs; result: Nothing };
  "amend": { args: AmendArgs; result: Record<string, unknown> };
  "attack": { args: CustomAttackArgs; result: CustomChecked | Waiting };
  "bookmark.remove": { args: BookmarkRemoveArgs; result: Nothing };
  "bookmark.set": { args: BookmarkSetArgs; result: Nothing };
  "character.archive": { args: CharacterArchiveArgs; result: Nothing };
  "character.assign": { args: CharacterAssignArgs; result: Nothing };
  "character.create": { args: CharacterCreateArgs; result: Made };
  "character.hide": { args: CharacterHideArgs; result: Nothing };
  "character.lend": { args: CharacterLendArgs; result: Nothing };
  "character.note": { args: CharacterNoteArgs; result: Nothing };
  "character.portrait": { args: CharacterPortraitArgs; result: Nothing };
  "character.rename": { args: CharacterRenameArgs; result: Nothing };
  "character.retire": { args: CharacterRetireArgs; result: Nothing };
  "character.reveal": { args: CharacterRevealArgs; result: Nothing };
  "character.side": { args: CharacterSideArgs; result: Nothing };
  "character.tactic": { args: CharacterTacticArgs; result: Nothing };
  "check": { args: CustomCheckArgs; result: CustomChecked };
  "check.call": { args: CheckCallArgs; result: Called };
  "check.cancel": { args: CheckCancelArgs; result: Nothing };
  "clock.advance": { args: ClockAdvanceArgs; result: Nothing };
  "clock.set": { args: ClockSetArgs; result: Nothing };
  "condition.add": { args: ConditionAddArgs; result: ConditionId };
  "condition.apply": { args: CustomConditionApplyArgs; result: Nothing };
  "condition.remove": { args: ConditionRemoveArgs; result: Nothing };
  "correct": { args: CorrectArgs; result: Nothing };
  "damage": { args: DamageArgs; result: Nothing };
  "dice.reveal": { args: DiceRevealArgs; result: Nothing };
  "encounter.end": { args: EncounterEndArgs; result: Nothing };
  "encounter.join": { args: EncounterJoinArgs; result: Nothing };
  "encounter.leave": { args: EncounterLeaveArgs; result: Nothing };
  "encounter.prepare": { args: EncounterPrepareArgs; result: EncounterId };
  "encounter.reorder": { args: EncounterReorderArgs; result: Nothing };
  "encounter.start": { args: EncounterStartArgs; result: EncounterId };
  "feat.grant": { args: CustomFeatGrantArgs; result: Nothing };
  "field.set": { args: CustomFieldSetArgs; result: Nothing };
  "fork": { args: ForkArgs; result: Forked };
  "game.load": { args: CustomGameLoadArgs; result: CustomLoaded };
  "group.damage": { args: GroupDamageArgs; result: Nothing };
  "group.hide": { args: GroupHideArgs; result: Nothing };
  "group.move": { args: GroupMoveArgs; result: Nothing };
  "group.reveal": { args: GroupRevealArgs; result: Nothing };
  "heal": { args: HealArgs; result: Nothing };
  "item.add": { args: ItemAddArgs; result: Possessions };
  "item.equip": { args: ItemEquipArgs; result: Nothing };
  "item.give": { args: ItemGiveArgs; result: Nothing };
  "item.remove": { args: ItemRemoveArgs; result: Nothing };
  "loot.add": { args: LootAddArgs; result: Nothing };
  "loot.claim": { args: LootClaimArgs; result: Nothing };
  "loot.remove": { args: LootRemoveArgs; result: Nothing };
  "loot.return": { args: LootReturnArgs; result: Nothing };
  "map.label": { args: MapLabelArgs; result: Nothing };
  "map.lift": { args: MapLiftArgs; result: Nothing };
  "map.paint": { args: MapPaintArgs; result: Nothing };
  "map.picture": { args: MapPictureArgs; result: Nothing };
  "map.ping": { args: MapPingArgs; result: Nothing };
  "map.place": { args: MapPlaceArgs; result: Nothing };
  "map.quick": { args: MapQuickArgs; result: Nothing };
  "map.remove": { args: MapRemoveArgs; result: Nothing };
  "map.set": { args: MapSetArgs; result: Nothing };
  "move": { args: CustomMoveArgs; result: Nothing };
  "npc.add": { args: NpcAddArgs; result: MadeSeveral };
  "option.set": { args: OptionSetArgs; result: Nothing };
  "pack.load": { args: PackLoadArgs; result: PackSize };
  "page.share": { args: PageShareArgs; result: Nothing };
  "page.withdraw": { args: PageWithdrawArgs; result: Nothing };
  "page.write": { args: PageWriteArgs; result: PageSaved };
  "pool.change": { args: CustomPoolChangeArgs; result: Nothing };
  "redo": { args: RedoArgs; result: Seqs };
  "request.approve": { args: RequestApproveArgs; result: Record<string, unknown> };
  "request.decline": { args: RequestDeclineArgs; result: Nothing };
  "rest": { args: RestArgs; result: Nothing };
  "revise": { args: ReviseArgs; result: Revised };
  "rewind": { args: RewindArgs; result: Seqs };
  "roll": { args: RollArgs; result: Total };
  "say": { args: SayArgs; result: Nothing };
  "seat.health": { args: SeatHealthArgs; result: Nothing };
  "seat.invite": { args: SeatInviteArgs; result: Invitation };
  "seat.reissue": { args: SeatReissueArgs; result: Invitation };
  "seat.revoke": { args: SeatRevokeArgs; result: Nothing };
  "session.end": { args: SessionEndArgs; result: SessionClosed };
  "session.start": { args: SessionStartArgs; result: SessionNumber };
  "table.rename": { args: TableRenameArgs; result: Nothing };
  "text.withdraw": { args: TextWithdrawArgs; result: Nothing };
  "turn.delay": { args: TurnDelayArgs; result: Nothing };
  "turn.end": { args: TurnEndArgs; result: Nothing };
  "turn.play": { args: TurnPlayArgs; result: TurnsPlayed };
  "undo": { args: UndoArgs; result: Seqs };
  "undo.request": { args: UndoRequestArgs; result: Waiting };
  "xp.award": { args: XpAwardArgs; result: Nothing };
}

export interface CustomQueries {
  "action.odds": { args: CustomActionOddsQuery; result: Odds };
  "addresses": { args: AddressesQuery; result: Reach };
  "alerts": { args: AlertsQuery; result: AlertStatus };
  "alerts.set": { args: AlertsSetQuery; result: AlertStatus };
  "alerts.test": { args: AlertsTestQuery; result: Nothing };
  "archive": { args: ArchiveQuery; result: ArchivedCharacters };
  "as_of": { args: AsOfQuery; result: Record<string, unknown> };
  "character.appraise": { args: CharacterAppraiseQuery; result: Appraised };
  "character.file": { args: CharacterFileQuery; result: Written };
  "character.values": { args: CharacterValuesQuery; result: Values };
  "check.odds": { args: CustomCheckOddsQuery; result: Odds };
  "dice.needed": { args: DiceNeededQuery; result: DiceList };
  "encounter.simulate": { args: EncounterSimulateQuery; result: EncounterOdds };
  "encounter.stop_simulating": { args: EncounterStopSimulatingQuery; result: Nothing };
  "export.next": { args: ExportNextQuery; result: ExportPiece };
  "export.start": { args: ExportStartQuery; result: ExportBegun };
  "game.check": { args: CustomGameCheckQuery; result: CustomDraft };
  "game.file": { args: CustomGameFileQuery; result: CustomFileText };
  "log": { args: LogQuery; result: LogPage };
  "map.measure": { args: MapMeasureQuery; result: Measured };
  "map.path": { args: MapPathQuery; result: PathFound };
  "map.reach": { args: MapReachQuery; result: CellsInReach };
  "pack.sections": { args: PackSectionsQuery; result: Sections };
  "pack.table": { args: PackTableQuery; result: TableWritten };
  "pack.try": { args: PackTryQuery; result: TableTried };
  "pack.workbook": { args: PackWorkbookQuery; result: SheetRead };
  "page.list": { args: PageListQuery; result: PageList };
  "page.read": { args: PageReadQuery; result: PageRead };
  "page.search": { args: PageSearchQuery; result: PagesFound };
  "picture.list": { args: PictureListQuery; result: PictureList };
  "picture.next": { args: PictureNextQuery; result: Uploading };
  "picture.read": { args: PictureReadQuery; result: PicturePiece };
  "picture.remove": { args: PictureRemoveQuery; result: Nothing };
  "picture.start": { args: PictureStartQuery; result: Nothing };
  "preview": { args: PreviewQuery; result: Previewed };
  "rules": { args: RulesQuery; result: Rules };
  "seat.link": { args: SeatLinkQuery; result: Invitation };
  "turn.propose": { args: TurnProposeQuery; result: ProposedTurn };
  "view": { args: ViewQuery; result: View };
}

export interface Systems {
  "higher-power": {
    file: HigherPowerFile;
    sheet: HigherPowerSheet;
    actions: HigherPowerActions;
    board: HigherPowerBoard;
    content: { "skills": HigherPowerSkill; "advantages": HigherPowerAdvantage; "races": HigherPowerAdvantage; "items": HigherPowerGear; "opponents": HigherPowerOpponent };
    commands: HigherPowerCommands;
    queries: HigherPowerQueries;
  };
  "fallout": {
    file: FalloutFile;
    sheet: FalloutSheet;
    actions: FalloutActions;
    board: FalloutBoard;
    content: { "skills": FalloutSkill; "races": FalloutRace; "traits": FalloutTrait; "perks": FalloutPerk; "conditions": FalloutAffliction; "poisons": FalloutPoison; "sicknesses": FalloutSickness; "moves": FalloutUnarmedMove; "items": FalloutKit; "plans": FalloutPlan; "opponents": FalloutOpponent };
    commands: FalloutCommands;
    queries: FalloutQueries;
  };
  "d20": {
    file: CustomFile;
    sheet: GenericSheet;
    actions: GenericActions;
    board: CustomBoard;
    content: { "items": CustomGear; "feats": CustomFeat; "conditions": CustomListedCondition; "opponents": CustomOpponent };
    commands: D20Commands;
    queries: D20Queries;
  };
  "percentile": {
    file: CustomFile;
    sheet: GenericSheet;
    actions: GenericActions;
    board: CustomBoard;
    content: { "items": CustomGear; "feats": CustomFeat; "conditions": CustomListedCondition; "opponents": CustomOpponent };
    commands: PercentileCommands;
    queries: PercentileQueries;
  };
  "two-d6": {
    file: CustomFile;
    sheet: GenericSheet;
    actions: GenericActions;
    board: CustomBoard;
    content: { "items": CustomGear; "feats": CustomFeat; "conditions": CustomListedCondition; "opponents": CustomOpponent };
    commands: TwoD6Commands;
    queries: TwoD6Queries;
  };
  "dice-pool": {
    file: CustomFile;
    sheet: GenericSheet;
    actions: GenericActions;
    board: CustomBoard;
    content: { "items": CustomGear; "feats": CustomFeat; "conditions": CustomListedCondition; "opponents": CustomOpponent };
    commands: DicePoolCommands;
    queries: DicePoolQueries;
  };
  "custom": {
    file: CustomFile;
    sheet: GenericSheet;
    actions: GenericActions;
    board: CustomBoard;
    content: { "items": CustomGear; "feats": CustomFeat; "conditions": CustomListedCondition; "opponents": CustomOpponent };
    commands: CustomCommands;
    queries: CustomQueries;
  };
}

export interface AckFrame {
  type: "ack";
  id: string;
  seq: number;
  result: Record<string, unknown>;
}

/** An action of a played turn that the rules refuse, now that the story before it has changed. */
export interface ActionDroppedEvent {
  type: "ActionDropped";
  text: string;
  character: string;
  name: string;
  action: string;
  reason: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export type Actions =
  | HigherPowerActions
  | FalloutActions;

/** Where other machines can reach this server, for making links. */
export type AddressesQuery = Record<string, never>;

export interface Affected {
  seq: number;
  text: string;
  dependent: boolean;
}

/** Award the last fight's XP: an `amount` each, by default a share of what the defeated are worth. By default it goes to the players' `characters` who fought and live. */
export interface AftermathAwardArgs {
  characters?: string[] | null;
  amount?: number | null;
}

/** Finish clearing up after the last fight. What nobody took is left behind. */
export type AftermathCloseArgs = Record<string, never>;

export interface AftermathClosedEvent {
  type: "AftermathClosed";
  text: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** It comes just before its encounter ends, and names nobody, so that it tells of no one hidden. */
export interface AftermathOpenedEvent {
  type: "AftermathOpened";
  text: string;
  encounter: string;
  name: string;
  rounds: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `characters` is everyone else who fought, `items` the pile, and `awarded` the XP that each has had. */
export interface AftermathView {
  encounter: string;
  name: string;
  rounds: number;
  defeated: DefeatedView[];
  characters: string[];
  items: LootView[];
  claims: ClaimView[];
  awarded: number;
  xp?: RewardView;
}

export interface AlertStatus {
  offered: boolean;
  ntfy_server: string;
  service: "discord" | "ntfy" | null;
  always: boolean;
  stopped: string | null;
}

/** How this seat is told of its turn, a called check or a whisper. Its secrets are never given back. */
export type AlertsQuery = Record<string, never>;

/** Send this seat's alerts to a `discord` webhook (its URL, or `ID/TOKEN`) or an `ntfy` topic. With neither, they are off. They go only while the seat is not connected, unless `always`. `mention` is the id of a Discord user to ping. */
export interface AlertsSetQuery {
  discord?: string;
  ntfy?: string;
  mention?: string;
  always?: boolean;
}

/** Send this seat one alert now. If the service does not take it, the refusal says why. */
export type AlertsTestQuery = Record<string, never>;

/** Where a picture lies, in thousandths of a cell's width, from the top left corner of the map. */
export interface Alignment {
  left?: number;
  top?: number;
  width?: number;
  height?: number;
}

/** In thousandths of a cell's width, from the top left corner of the map. */
export interface AlignmentView {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Strike a commit and decide it again in its place, with `args` merged over its own and the same dice. The result is that of the amended command. The other arguments are as for `undo`. */
export interface AmendArgs {
  seq: number;
  args: Record<string, unknown>;
  with_dependents?: boolean;
  keep_later?: boolean;
  force?: number[];
  expect?: number[] | null;
  reason?: string;
  share_reason?: boolean;
}

/** This commit may keep the dice of commit `seq`, of which it is usually a new version. Release 0.1 decided an amend at the end of the story, and set `late` if its turn had passed. */
export interface AmendedEvent {
  type: "Amended";
  text: string;
  seq: number;
  late?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export type AnyEntry =
  | CustomTaggedListedCondition
  | CustomTaggedFeat
  | CustomTaggedGear
  | CustomTaggedOpponent
  | FalloutTaggedAffliction
  | FalloutTaggedKit
  | FalloutTaggedUnarmedMove
  | FalloutTaggedFalloutOpponent
  | FalloutTaggedPerk
  | FalloutTaggedPlan
  | FalloutTaggedPoison
  | FalloutTaggedRace
  | FalloutTaggedSickness
  | FalloutTaggedFalloutSkill
  | FalloutTaggedTrait
  | HigherPowerTaggedAdvantage
  | HigherPowerTaggedGear
  | HigherPowerTaggedOpponent
  | HigherPowerTaggedSkill;

export type AnyItem =
  | CustomTaggedGear
  | FalloutTaggedKit
  | HigherPowerTaggedGear;

/** `file` is what was given, in the one shape that `character.file` writes. `unequipped` names the items that it marks `equipped`, and that would start in the pack all the same. */
export interface Appraised {
  faults: string[];
  points: Points[];
  limits: Record<string, number[]>;
  file: Record<string, unknown>;
  sheet?: Record<string, unknown>;
  unequipped?: string[];
  warning?: string;
}

/** The archived characters, the newest made first. */
export type ArchiveQuery = Record<string, never>;

export interface ArchivedCharacter {
  id: string;
  name: string;
  owner: string | null;
  hidden: boolean;
}

export interface ArchivedCharacters {
  characters: ArchivedCharacter[];
}

/** Answer the query `name` against the story, as it now stands, just `before` an entry. It may be `view`, with no arguments, or any query about the game, such as `attack.odds`. */
export interface AsOfQuery {
  before: number;
  name: string;
  args?: Record<string, unknown>;
}

/** An attack as a map draws it: the `cells` that it covers, and the `others` who are in danger. */
export interface AttackTracedEvent {
  type: "AttackTraced";
  text: string;
  character: string;
  name: string;
  start: number[];
  to: number[];
  cells?: number[][];
  others?: string[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export type Board =
  | HigherPowerBoard
  | FalloutBoard;

/** Forget a bookmark. */
export interface BookmarkRemoveArgs {
  name: string;
}

export interface BookmarkRemovedEvent {
  type: "BookmarkRemoved";
  text: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Name a point in the log, by default this one, to rewind to later. Only GMs see bookmarks. */
export interface BookmarkSetArgs {
  name: string;
  seq?: number | null;
}

export interface BookmarkSetEvent {
  type: "BookmarkSet";
  text: string;
  name: string;
  seq: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface BuilderFeat {
  name: string;
  text: string;
  budget: string;
  cost: number;
}

/** `character.appraise` gives a number's `limits`, and the points left in each budget. */
export interface BuilderField {
  name: string;
  kind: "number" | "formula" | "pool" | "choice" | "flag" | "text";
  start: number | boolean | string;
  text?: string;
  budget?: string;
  options?: BuilderOption[];
}

export interface BuilderGroup {
  name: string;
  fields: BuilderField[];
}

export interface BuilderOption {
  name: string;
  text: string;
}

/** A check that the GM has asked one character for. */
export interface Call {
  id: string;
  character: string;
  about: string;
  skill?: string | null;
  attribute?: string | null;
  area?: string | null;
  modifier?: number;
  target?: number | null;
  aid_limit?: number;
  blind?: boolean;
}

export interface CallClosedEvent {
  type: "CallClosed";
  text: string;
  character: string;
  name: string;
  call: string;
  answered: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CallView {
  id: string;
  about: string;
  modifier: number;
  target: number | null;
  aid_limit: number;
  blind: boolean;
}

export interface Called {
  calls: Record<string, string>;
}

export interface CellsInReach {
  cells: number[][];
  left: number;
  unit: string;
}

/** Try a sheet without making it: every fault at once, the points left, and how it would come out. */
export interface CharacterAppraiseQuery {
  sheet?: Record<string, unknown> | null;
  text?: string | null;
  filename?: string;
}

/** Retire characters and take them out of every view, or with `archived` false, bring them back. */
export interface CharacterArchiveArgs {
  characters: string[];
  archived?: boolean;
}

/** They are retired, and in no view, until a `CharacterRetired` brings them back. */
export interface CharacterArchivedEvent {
  type: "CharacterArchived";
  text: string;
  character: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Give a character to a seat for good. With no `owner` they become an NPC. */
export interface CharacterAssignArgs {
  character: string;
  owner?: string | null;
}

export interface CharacterAssignedEvent {
  type: "CharacterAssigned";
  text: string;
  character: string;
  name: string;
  owner?: string | null;
  owner_name?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Make a character from a `sheet` or a character file's `text`. A GM's has no owner unless given. */
export interface CharacterCreateArgs {
  sheet?: Record<string, unknown> | null;
  text?: string | null;
  filename?: string;
  owner?: string | null;
  hidden?: boolean;
}

export interface CharacterCreatedEvent {
  type: "CharacterCreated";
  text: string;
  character: string;
  name: string;
  owner?: string | null;
  hidden?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export type CharacterFile =
  | HigherPowerFile
  | FalloutFile;

/** A character as a file, from which `character.create` makes them again. Conditions are left out. */
export interface CharacterFileQuery {
  character: string;
  format?: "toml" | "yaml" | "json";
}

export interface CharacterHiddenEvent {
  type: "CharacterHidden";
  text: string;
  character: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Take a character out of the players' sight. */
export interface CharacterHideArgs {
  character: string;
}

/** Let another seat see and play a character too. With no `to`, the loan ends. */
export interface CharacterLendArgs {
  character: string;
  to?: string | null;
}

export interface CharacterLentEvent {
  type: "CharacterLent";
  text: string;
  character: string;
  name: string;
  borrower?: string | null;
  borrower_name?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Replace a character's notes, or with `gm_only`, the GM's own notes on them. Give the text that you started from as `replacing`, and it is `stale` if the notes have changed since. */
export interface CharacterNoteArgs {
  character: string;
  notes: string;
  gm_only?: boolean;
  replacing?: string | null;
}

/** Give a character an uploaded picture as their portrait. With no `picture`, take it away. */
export interface CharacterPortraitArgs {
  character: string;
  picture?: string | null;
}

/** Change a character's name. */
export interface CharacterRenameArgs {
  character: string;
  name: string;
}

export interface CharacterRenamedEvent {
  type: "CharacterRenamed";
  text: string;
  character: string;
  name: string;
  was: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Take a character out of play and out of every encounter, or with `retired` false, bring them back. */
export interface CharacterRetireArgs {
  character: string;
  retired?: boolean;
}

export interface CharacterRetiredEvent {
  type: "CharacterRetired";
  text: string;
  character: string;
  name: string;
  retired: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Let everyone see a hidden character, as they are now. Their past stays hidden. */
export interface CharacterRevealArgs {
  character: string;
}

export interface CharacterRevealedEvent {
  type: "CharacterRevealed";
  text: string;
  character: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Put characters on a side of any name. By default those with an owner are `party`, the rest `foes`. */
export interface CharacterSideArgs {
  characters: string[];
  side: string;
}

/** Say how characters fight in `turn.play` and in the odds. They attack the `nearest` foe, or the `weakest` to look at; `hold` their position; or only `wait`. */
export interface CharacterTacticArgs {
  characters: string[];
  tactic: "nearest" | "weakest" | "hold" | "wait";
}

/** Every number of a character, with its working. */
export interface CharacterValuesQuery {
  character: string;
}

/** A bystander gets the required keys; whoever plays the character also gets all but `gm_notes`. */
export interface CharacterView {
  name: string;
  owner: string | null;
  borrower: string | null;
  retired: boolean;
  side: string;
  hurt: string;
  conditions: ConditionView[];
  calls: CallView[];
  health?: HealthView;
  portrait?: string;
  hidden?: boolean;
  sheet?: Sheet;
  actions?: Actions;
  inventory?: PossessionView[];
  notes?: string;
  gm_notes?: string;
  tactic?: "nearest" | "weakest" | "hold" | "wait";
}

/** Ask characters for a check, which each answers with `check` and the call's id. `target` replaces the number to beat. With `blind`, the players roll and only the GM sees the dice. With `secret`, it is rolled at once and no player is told. */
export interface CheckCallArgs {
  characters: string[];
  skill?: string | null;
  attribute?: string | null;
  area?: string | null;
  modifier?: number;
  target?: number | null;
  aid_limit?: number;
  audience?: "everyone" | "blind" | "secret";
}

export interface CheckCalledEvent {
  type: "CheckCalled";
  text: string;
  call: Call;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Drop a called check that has not been rolled. */
export interface CheckCancelArgs {
  character: string;
  call: string;
}

export interface ClaimView {
  character: string;
  name: string;
  count: number;
}

export type ClientFrame =
  | CreateFrame
  | HelloFrame
  | CommandFrame
  | QueryFrame
  | HostFrame;

/** Move the game clock on. Whatever runs on it runs. */
export interface ClockAdvanceArgs {
  minutes: number;
}

/** Correct the clock to this many minutes after the first midnight. No time passes for anyone. */
export interface ClockSetArgs {
  minute: number;
}

export interface ClockSetEvent {
  type: "ClockSet";
  text: string;
  minute: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ClockView {
  minute: number;
  text: string;
}

export interface CombatantJoinedEvent {
  type: "CombatantJoined";
  text: string;
  character: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CombatantLeftEvent {
  type: "CombatantLeft";
  text: string;
  character: string;
  name: string;
  encounter: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CombatantMovedEvent {
  type: "CombatantMoved";
  text: string;
  character: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Seen by the GMs alone, since a position in the order counts the hidden combatants before it. */
export interface CombatantPlacedEvent {
  type: "CombatantPlaced";
  text: string;
  character: string;
  name: string;
  encounter: string;
  position: number;
  rank?: number[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Change the table. `anyway` is the GM's way past a refusal by the rules. */
export interface CommandFrame {
  type: "command";
  id: string;
  name: string;
  args?: Record<string, unknown>;
  seen?: number | null;
  faces?: number[];
  anyway?: boolean;
  typed?: TypedDie[];
}

export interface CommitFrame {
  seq: number;
  hash: string;
  events: GameEvent[];
  time?: number;
  seat?: string;
  id?: string;
  game?: boolean;
  command?: ShownCommand;
  deed?: ShownCommand;
  type: "commit";
  patch: PatchStep[];
}

/** A temporary state. It ends after `turns` of its bearer's turns, at the minute `until`, on any occasion in `ends_with`, or if removed. */
export interface Condition {
  id: string;
  name: string;
  effects?: Effect[];
  turns?: number | null;
  until?: number | null;
  helpless?: boolean;
  visible?: boolean;
  ends_with?: ("fight" | "time" | "rest" | "move")[];
}

/** Give a character any condition: for some of their `turns`, some game `minutes`, or until removed. `ends_with` also ends it: with their `fight`, when `time` passes outside one, on a `rest` or on a `move`. One that they have already is refused. With `renew` it lasts from now, and keeps its effects unless given. */
export interface ConditionAddArgs {
  character: string;
  name: string;
  turns?: number | null;
  minutes?: number | null;
  effects?: Effect[];
  helpless?: boolean;
  visible?: boolean;
  ends_with?: ("fight" | "time" | "rest" | "move")[];
  renew?: boolean;
}

export interface ConditionEndedEvent {
  type: "ConditionEnded";
  text: string;
  character: string;
  name: string;
  condition: string;
  condition_name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ConditionGainedEvent {
  type: "ConditionGained";
  text: string;
  character: string;
  name: string;
  condition: Condition;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ConditionId {
  condition: string;
}

/** End a condition, named by its id or its name. */
export interface ConditionRemoveArgs {
  character: string;
  condition: string;
}

export interface ConditionTickedEvent {
  type: "ConditionTicked";
  text: string;
  character: string;
  name: string;
  condition: string;
  condition_name: string;
  turns: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ConditionView {
  id: string;
  name: string;
  turns: number | null;
  until: string | null;
  helpless: boolean;
}

export interface ContentDefinedEvent {
  type: "ContentDefined";
  text: string;
  shelf: string;
  entry: AnyEntry;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Set any number of a character, as `character.values` names it. `seq` is the commit it corrects. */
export interface CorrectArgs {
  character: string;
  value: string;
  to: number;
  reason: string;
  seq?: number | null;
  share_reason?: boolean;
}

export interface CounterSetEvent {
  type: "CounterSet";
  text: string;
  character: string;
  name: string;
  counter: string;
  to: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Make a table. With `demo`, it comes with a game in progress. */
export interface CreateFrame {
  type: "create";
  key: string;
  name: string;
  system: string;
  demo?: boolean;
}

export interface CreatedFrame {
  type: "created";
  table: string;
  token: string;
}

/** Take any other action. One that has a target is on the character themselves by default. */
export interface CustomActArgs {
  character: string;
  action?: string | null;
  target?: string | null;
  item?: string | null;
  inputs?: Record<string, number | boolean | string>;
  modifier?: number;
  switches?: string[];
}

/** What `attack` or `act` would roll with these arguments, and the chance of each outcome. */
export interface CustomActionOddsQuery {
  character: string;
  action?: string | null;
  target?: string | null;
  item?: string | null;
  inputs?: Record<string, number | boolean | string>;
  modifier?: number;
  switches?: string[];
}

/** Raise a `field` by one rank, try to improve it by a roll, or take a `feat`. Without `pay`, it is the first of points, XP and a roll that will do. */
export interface CustomAdvanceArgs {
  character: string;
  field?: string | null;
  feat?: string | null;
  pay?: "points" | "xp" | "roll" | null;
}

/** Take an action whose target is an enemy: by default the first that they can, with what is equipped. */
export interface CustomAttackArgs {
  character: string;
  action?: string | null;
  target?: string | null;
  item?: string | null;
  inputs?: Record<string, number | boolean | string>;
  modifier?: number;
  switches?: string[];
}

export type CustomBoard = Record<string, never>;

/** Test a `field` by its usual check, roll a named `check`, or answer a `call`. `against` is the GM's number in place of the check's own. `switches` turn on effects that have a `when`. `skill` and `attribute` are other words for `field`, as in the other games. */
export interface CustomCheckArgs {
  character: string;
  field?: string | null;
  check?: string | null;
  call?: string | null;
  target?: string | null;
  against?: number | null;
  inputs?: Record<string, number | boolean | string>;
  modifier?: number;
  switches?: string[];
  audience?: "everyone" | "gm" | "blind";
  label?: string;
  skill?: string | null;
  attribute?: string | null;
}

/** What `check` would roll with these arguments, and the chance of each outcome. */
export interface CustomCheckOddsQuery {
  character: string;
  field?: string | null;
  check?: string | null;
  call?: string | null;
  target?: string | null;
  against?: number | null;
  inputs?: Record<string, number | boolean | string>;
  modifier?: number;
  switches?: string[];
  audience?: "everyone" | "gm" | "blind";
  label?: string;
  skill?: string | null;
  attribute?: string | null;
}

/** `total` goes only to a seat that sees the dice. An attack may be a `request` instead. */
export interface CustomChecked {
  total?: number;
  outcome?: string;
  success?: boolean;
  request?: string;
}

/** Give a character one of the game's own conditions, for its usual time or for some of their `turns`. */
export interface CustomConditionApplyArgs {
  character: string;
  condition: string;
  turns?: number | null;
}

/** Either a `fault`, with its `line` if it has one, or a `sample`. */
export interface CustomDraft {
  fault?: string;
  line?: number;
  sample?: CustomSample;
}

/** An option of a `choice`, bought from a `budget` or for a `price` in XP, or the GM's to give. */
export interface CustomFeat {
  name: string;
  text?: string;
  effects?: Effect[];
  stats?: Record<string, number>;
  choice?: string | null;
  budget?: string | null;
  cost?: number;
  price?: number | null;
  needs?: string | null;
  items?: string[];
}

/** Give a character a feat for nothing, or with `remove`, take one away. */
export interface CustomFeatGrantArgs {
  character: string;
  feat: string;
  remove?: boolean;
}

/** Set a text, a flag or a choice. Only the GM changes a choice that has been made. */
export interface CustomFieldSetArgs {
  character: string;
  field: string;
  to: boolean | string;
}

/** Only a GM may bring in a character who has `progress`. */
export interface CustomFile {
  name: string;
  notes?: string;
  items?: FileItem[];
  fields?: Record<string, number | boolean | string>;
  feats?: string[];
  progress?: CustomProgress | null;
  system?: "d20";
}

export interface CustomFileText {
  text: string;
  filename: string;
  starters: Record<string, string>;
}

export interface CustomGameActionTakenEvent {
  type: "GameActionTaken";
  text: string;
  character: string;
  name: string;
  action: string;
  target?: string;
  target_name?: string;
  item?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `rules` is the file as JSON, without its secrets. A player's export works out sheets by it. */
export interface CustomGameAnnouncedEvent {
  type: "GameAnnounced";
  text: string;
  title: string;
  first?: boolean;
  rules?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** For those who did not see the dice, or after an opposed roll. */
export interface CustomGameCheckJudgedEvent {
  type: "GameCheckJudged";
  text: string;
  character: string;
  name: string;
  about: string;
  outcome: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Try a game file without loading it: its first fault, or what it would change and a sample sheet. */
export interface CustomGameCheckQuery {
  text: string;
  filename?: string | null;
}

/** The numbers that go into a roll, and those of what it is against, if this audience may know them. */
export interface CustomGameCheckReckonedEvent {
  type: "GameCheckReckoned";
  text: string;
  character: string;
  name: string;
  about: string;
  formula: string;
  parts?: Part[];
  against?: Part[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** How a new file differs from the last, and what is left without a rule. */
export interface CustomGameComparedEvent {
  type: "GameCompared";
  text: string;
  changes?: string[];
  orphans?: string[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGameFeatGainedEvent {
  type: "GameFeatGained";
  text: string;
  character: string;
  name: string;
  feat: string;
  paid: "points" | "xp" | "roll" | "gift";
  cost?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGameFeatLostEvent {
  type: "GameFeatLost";
  text: string;
  character: string;
  name: string;
  feat: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGameFieldMarkedEvent {
  type: "GameFieldMarked";
  text: string;
  character: string;
  name: string;
  field: string;
  marked: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGameFieldRaisedEvent {
  type: "GameFieldRaised";
  text: string;
  character: string;
  name: string;
  field: string;
  by: number;
  paid: "points" | "xp" | "roll" | "gift";
  cost?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGameFieldSetEvent {
  type: "GameFieldSet";
  text: string;
  character: string;
  name: string;
  field: string;
  to: boolean | string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The game file that is in force, as it was written, or that of a `starter`. */
export interface CustomGameFileQuery {
  starter?: "d20" | "percentile" | "two-d6" | "dice-pool" | "tutorial" | null;
}

/** Play by this game file from now on, existing characters too. Its `preview` says what would change. */
export interface CustomGameLoadArgs {
  text: string;
  filename?: string | null;
}

/** The file, whole. It is for the GMs, since it lists the opponents. */
export interface CustomGameLoadedEvent {
  type: "GameLoaded";
  text: string;
  source: string;
  filename?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGameMovedEvent {
  type: "GameMoved";
  text: string;
  character: string;
  name: string;
  distance: number;
  unit: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGameNarratedEvent {
  type: "GameNarrated";
  text: string;
  character: string;
  name: string;
  saying: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface CustomGamePoolChangedEvent {
  type: "GamePoolChanged";
  text: string;
  character: string;
  name: string;
  pool: string;
  was: number;
  now: number;
  most: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `chosen` has ranks, choices, flags and texts. `fixed` numbers stand in for what the sheet works out. */
export interface CustomGameSheetMadeEvent {
  type: "GameSheetMade";
  text: string;
  character: string;
  name: string;
  chosen?: Record<string, number | boolean | string>;
  gained?: Record<string, number>;
  fixed?: Record<string, number>;
  worth?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** An action that names one of its `tags` is done with it, and reads its `stats`. */
export interface CustomGear {
  name: string;
  text?: string;
  effects?: Effect[];
  stacks?: boolean;
  tags?: string[];
  stats?: Record<string, number | string>;
  slot?: string | null;
  loot?: boolean;
}

/** With `when`, a character has it for just as long as that formula holds. */
export interface CustomListedCondition {
  name: string;
  text?: string;
  effects?: Effect[];
  when?: string | null;
  helpless?: boolean;
  visible?: boolean;
  turns?: number | null;
  ends_with?: ("fight" | "time" | "rest" | "move")[];
}

/** `orphans` are what characters or homebrew have that the file has no rule for. */
export interface CustomLoaded {
  title: string;
  changes: string[];
  orphans: string[];
}

/** Move some `distance` in the game's unit, or on a map, `to` a cell by the cheapest path. Rough ground counts double, and mud treble. */
export interface CustomMoveArgs {
  character: string;
  distance?: number | null;
  to?: number[] | null;
}

/** A number among its `fields` takes the place of whatever the sheet would work out. */
export interface CustomOpponent {
  name: string;
  text?: string;
  fields?: Record<string, number | boolean | string>;
  feats?: string[];
  items?: string[];
  xp?: number;
}

/** Spend from a pool by hand, or with a positive `by`, add to it. Health is the GM's to change. */
export interface CustomPoolChangeArgs {
  character: string;
  pool: string;
  by: number;
}

/** What has happened to a character since they were made. */
export interface CustomProgress {
  xp?: number;
  wounds?: number;
  gained?: Record<string, number>;
  fixed?: Record<string, number>;
  pools?: Record<string, number>;
  corrections?: Record<string, number>;
  feats?: string[];
  marked?: string[];
}

/** The sheet is that of the file's first character, or else of one with nothing spent. */
export interface CustomSample {
  title: string;
  changes: string[];
  orphans: string[];
  screens: Screens;
  sheet: GenericSheet;
  actions: GenericActions;
}

/** An option of a `choice`, bought from a `budget` or for a `price` in XP, or the GM's to give. */
export interface CustomTaggedFeat {
  kind: "custom.feat";
  name: string;
  text?: string;
  effects?: Effect[];
  stats?: Record<string, number>;
  choice?: string | null;
  budget?: string | null;
  cost?: number;
  price?: number | null;
  needs?: string | null;
  items?: string[];
}

/** An action that names one of its `tags` is done with it, and reads its `stats`. */
export interface CustomTaggedGear {
  kind: "custom.item";
  name: string;
  text?: string;
  effects?: Effect[];
  stacks?: boolean;
  tags?: string[];
  stats?: Record<string, number | string>;
  slot?: string | null;
  loot?: boolean;
}

/** With `when`, a character has it for just as long as that formula holds. */
export interface CustomTaggedListedCondition {
  kind: "custom.condition";
  name: string;
  text?: string;
  effects?: Effect[];
  when?: string | null;
  helpless?: boolean;
  visible?: boolean;
  turns?: number | null;
  ends_with?: ("fight" | "time" | "rest" | "move")[];
}

/** A number among its `fields` takes the place of whatever the sheet would work out. */
export interface CustomTaggedOpponent {
  kind: "custom.opponent";
  name: string;
  text?: string;
  fields?: Record<string, number | boolean | string>;
  feats?: string[];
  items?: string[];
  xp?: number;
}

/** Take health from a character, as it is, past any armor. */
export interface DamageArgs {
  character: string;
  amount: number;
}

export interface DamageTakenEvent {
  type: "DamageTaken";
  text: string;
  character: string;
  name: string;
  amount: number;
  working?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface DefeatedView {
  id: string;
  name: string;
  dead: boolean;
  cleared: boolean;
  hidden?: boolean;
  xp?: number;
}

export interface DiceList {
  dice: DiceWanted[];
}

/** The dice that a command rolls, up to the first that is not among those `typed` so far. Where a secret decides what comes next, it lists what `perhaps` does, whatever was typed. */
export interface DiceNeededQuery {
  name: string;
  args?: Record<string, unknown>;
  anyway?: boolean;
  typed?: TypedDie[];
}

/** Retire the dice seeds, so that every roll so far can be checked. New seeds take over. */
export type DiceRevealArgs = Record<string, never>;

/** So many like dice, to be typed in with this `purpose`, `sides` and `step`. */
export interface DiceWanted {
  purpose: string;
  about: string;
  sides: number;
  count: number;
  step?: number;
  more?: boolean;
  fudge?: boolean;
  perhaps?: boolean;
}

/** One die. A drawn die's index in its seed is its position among the commit's freshly drawn dice. */
export interface Die {
  sides: number;
  face: number;
  source?: "open" | "secret" | "typed";
  kept_from?: number | null;
  dropped?: boolean;
}

export interface DrawnInstead {
  about: string;
  sides: number;
  count: number;
}

/** `strike` and `restore` take `seq`; `change` takes `seq` and `args`, which are merged over its own; `insert` takes `before`, `name` and `args`; `move` takes `seq` and `before`. */
export interface Edit {
  op: "strike" | "restore" | "change" | "insert" | "move";
  seq?: number | null;
  before?: number | null;
  name?: string | null;
  args?: Record<string, unknown> | null;
}

/** A change to a number. `percent` adds that share of the number; `when` names a condition for it. */
export interface Effect {
  target: string;
  value: number;
  op?: "add" | "percent" | "set" | "at_least" | "at_most";
  when?: string | null;
}

/** A character spent some of a per-round allowance, such as action points. */
export interface EffortSpentEvent {
  type: "EffortSpent";
  text: string;
  character: string;
  name: string;
  round: string;
  unit: string;
  amount: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** End the running encounter, and with it the conditions that last a fight; or discard a prepared one. The view's `aftermath` is then this fight's, in place of any earlier one's. */
export interface EncounterEndArgs {
  encounter?: string | null;
}

export interface EncounterEndedEvent {
  type: "EncounterEnded";
  text: string;
  encounter: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface EncounterId {
  encounter: string;
}

/** Add characters to the running encounter, or a prepared one. They get a turn in this round. */
export interface EncounterJoinArgs {
  characters: string[];
  encounter?: string | null;
}

/** Take a character out of the order. If it was their turn, the next one acts. */
export interface EncounterLeaveArgs {
  character: string;
  encounter?: string | null;
}

/** Counts are of `fights`, which is fewer than were asked for only if it was `cut_short`. */
export interface EncounterOdds {
  name: string;
  fights: number;
  seed: number;
  cut_short: "asked" | "time" | null;
  wins: Record<string, number>;
  margins: Record<string, number>;
  ranges: Record<string, number[]>;
  draws: number;
  endless: number;
  characters: Record<string, Fighter>;
  down: Record<string, number>;
  dead: Record<string, number>;
  rounds: Frequency[];
  ammunition: Record<string, Frequency[]>;
  sample: SampleFight | null;
  caution: string;
}

/** Set up an encounter for later. Players know nothing of it until it starts. */
export interface EncounterPrepareArgs {
  name: string;
  characters?: string[];
}

export interface EncounterPreparedEvent {
  type: "EncounterPrepared";
  text: string;
  encounter: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Move a combatant to just `before` another, or to the end. The turn stays where it is. */
export interface EncounterReorderArgs {
  character: string;
  before?: string | null;
}

/** Play the running encounter, or a prepared one, many times over by tactics, with throwaway dice. The same `seed` gives the same answer, and nothing is written. Later calls do not wait for it. */
export interface EncounterSimulateQuery {
  encounter?: string | null;
  fights?: number;
  seed?: number;
}

/** Start a prepared `encounter`, or a new one, adding any `characters`. `first` opens the first round. With `lie_in_wait`, a hidden NPC has no turn until it is revealed, so no pause gives it away. */
export interface EncounterStartArgs {
  encounter?: string | null;
  name?: string;
  characters?: string[];
  first?: string | null;
  lie_in_wait?: boolean;
}

export interface EncounterStartedEvent {
  type: "EncounterStarted";
  text: string;
  encounter: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Have this connection's simulations answer now, with the fights that they have played. */
export type EncounterStopSimulatingQuery = Record<string, never>;

export interface EncounterView {
  id: string;
  name: string;
  round: number;
  order: string[];
  acting: string | null;
  done: string[];
  in_wait?: string[];
}

/** `was` and `now` are the lines that differ. */
export interface EntryChange {
  seq: number;
  how: "changed" | "inserted" | "moved" | "restored" | "replayed" | "passed";
  text: string;
  was: string[];
  now: string[];
}

export interface EntryDroppedEvent {
  type: "EntryDropped";
  text: string;
  entry: number;
  why: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** This commit is a version of the entry first numbered `entry`, which `seat` sent. It is the last event. The story runs in order of `place`, compared number by number; any other commit's place is `[seq]`. A `pending` version is struck until a `HistoryChanged` lists it among its `versions`. */
export interface EntryPlacedEvent {
  type: "EntryPlaced";
  text: string;
  entry: number;
  place: number[];
  seat: string;
  how: "changed" | "inserted" | "moved" | "restored" | "replayed" | "passed";
  pending?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `seq` is 0 for an entry that was to be inserted. */
export interface EntryRefused {
  seq: number;
  text: string;
  reason: string;
  can_force: boolean;
}

export interface ErrorFrame {
  type: "error";
  id?: string;
  code: "invalid" | "unauthorized" | "forbidden" | "not_found" | "rule" | "stale" | "has_dependents" | "limit" | "unavailable" | "internal";
  message: string;
  seqs?: number[];
  anyway?: boolean;
  wait_ms?: number;
}

export interface ExportBegun {
  filename: string;
  seq: number;
  hash: string;
}

/** The next piece of this connection's export. It may be empty, and need not end at a line's end. */
export type ExportNextQuery = Record<string, never>;

export interface ExportPiece {
  text: string;
  percent: number;
  last: boolean;
}

/** Begin an export of what this seat may see, or with `player_safe`, of what everyone saw. `html` is the report. Any format but `jsonl` may be narrowed to a game `session`. Only `jsonl` holds `pictures`. For a GM or a player, this first retires the dice seeds if that lets them check a roll. */
export interface ExportStartQuery {
  format?: "jsonl" | "markdown" | "csv" | "html";
  session?: number | null;
  player_safe?: boolean;
  pictures?: boolean;
}

/** Spend action points on what has no command of its own: 3 to open a door, 6 to lay a mine. */
export interface FalloutActArgs {
  character: string;
  points?: number;
  label?: string;
}

/** In AP. `move` is a hex, by terrain; `stance` lists those that can be changed to. */
export interface FalloutActionCosts {
  move: Record<string, number>;
  stance: Record<string, number>;
  ready: number;
  reload: number;
  use: number;
  revive: number;
}

/** What a bystander sees someone do. Other events of the commit hold the numbers. */
export interface FalloutActionTakenEvent {
  type: "ActionTaken";
  text: string;
  character: string;
  name: string;
  action: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutActions {
  weapons: FalloutAttackChoice[];
  moves: FalloutAttackChoice[];
  aims: ("torso" | "legs" | "arms" | "groin" | "head" | "eyes")[];
  switches: string[];
  nearness: string[];
  chems: FalloutCarriedChoice[];
  never_equipped: string[];
  stance: "standing" | "crouched" | "prone" | "knocked down";
  showing: ("torso" | "legs" | "arms" | "groin" | "head" | "eyes")[];
  burning: boolean;
  can_size_up: boolean;
  costs: FalloutActionCosts;
  healing: FalloutHealingChoice[];
  build_locks: Record<string, string>;
  upkeep: Record<string, FalloutUpkeepLine>;
  distances: Record<string, number>;
  fallen: Record<string, string>;
  action_points_left: number | null;
  free_hexes_left: number | null;
}

export interface FalloutAffliction {
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  helpless?: boolean;
  ends_with?: ("fight" | "time" | "rest" | "move")[];
  injury?: "limb" | "eyes" | null;
}

/** Without a `chance`, `total` is the attacker's own subtotal: the rest is the victim's secret. */
export interface FalloutAimOdds {
  aim: "torso" | "legs" | "arms" | "groin" | "head" | "eyes" | null;
  action_points: number;
  parts: ShownPart[];
  total: number;
  chance?: number;
  critical_chance: number;
  refusals: string[];
}

export interface FalloutAllAreas {
  skills: FalloutSkillAreas[];
}

/** `ac` and `dr` are added to the target's. */
export interface FalloutAmmunition {
  caliber: string;
  damage?: string | null;
  ac?: number;
  dr?: number;
  pierces?: boolean;
  ignites?: boolean;
}

export interface FalloutArmor {
  ac?: number;
  dt?: Record<string, number>;
  dr?: Record<string, number>;
  frame?: string;
}

export interface FalloutArmorDentedEvent {
  type: "ArmorDented";
  text: string;
  possession: string;
  dents: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** How a thing attacks. `single`, `aimed` and `burst` are AP; one left out is a way it cannot be used. */
export interface FalloutArms {
  style?: "gun" | "thrown" | "melee" | "unarmed";
  skill?: string;
  area?: string | null;
  to_hit?: number | null;
  strength?: number;
  hands?: number;
  damage?: string | null;
  damage_type?: "normal" | "laser" | "fire" | "plasma" | "explosion" | "electricity" | "gas";
  melee_damage?: boolean;
  critical?: number;
  pierces?: boolean;
  ignites?: boolean;
  poison?: string | null;
  range?: number;
  range_a_strength?: number;
  tripod_range?: number;
  single?: number | null;
  aimed?: number | null;
  burst?: number | null;
  burst_rounds?: number;
  double_barreled?: boolean;
  calibers?: string[];
  magazine?: number;
  blast?: boolean;
  splash?: FalloutSplash[];
  radius?: number;
}

/** One whole attack: its cost, the roll to hit, any critical, the damage, and what follows from it. `weapon` is a carried weapon, an unarmed move or a critter's attack; by default, the one in hand. `rounds` is the length of a burst. `distance` is in hexes, and is remembered for the pair. `caught` are the others in a burst's lane, nearest first, or in a blast or a flame. `splashed` gives, for each of those around a grenade, their hexes from it. Where both are on a map, it gives those three, and only the GM's word counts against it. The GM may also name those who are `spared`. A blast or a flame can be aimed `at` a cell, in place of a `target`. */
export interface FalloutAttackArgs {
  character: string;
  target?: string | null;
  weapon?: string | null;
  mode?: "single" | "burst" | "double" | null;
  rounds?: number | null;
  distance?: number | null;
  modifier?: number;
  switches?: string[];
  at?: number[] | null;
  aim?: "torso" | "legs" | "arms" | "groin" | "head" | "eyes" | null;
  caught?: string[];
  splashed?: Record<string, number>;
  spared?: string[];
}

export interface FalloutAttackChoice {
  weapon: string;
  name: string;
  figures: string;
  style: "gun" | "thrown" | "melee" | "unarmed";
  ranged: boolean;
  range: number;
  ready: boolean;
  modes: FalloutModeChoice[];
  splash_hexes: number;
  at_a_hex: boolean;
  tripod: boolean;
  magazine: number;
  fits: FalloutCarriedChoice[];
}

export interface FalloutAttackDeclaredEvent {
  type: "AttackDeclared";
  text: string;
  character: string;
  name: string;
  target: string;
  target_name: string;
  weapon: string;
  aim?: "torso" | "legs" | "arms" | "groin" | "head" | "eyes" | null;
  mode?: "single" | "burst" | "double";
  rounds?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** On a map it also has the `distance`, the `cells` of any lane or blast, and who else is `in_danger`. */
export interface FalloutAttackOdds {
  weapon: string;
  rounds: number;
  aims: FalloutAimOdds[];
  distance?: number;
  cells?: number[][];
  in_danger?: FalloutInDanger[];
}

/** An attack's cost and chance, unaimed and at every location, each with the rules that refuse it. */
export interface FalloutAttackOddsQuery {
  character: string;
  target?: string | null;
  weapon?: string | null;
  mode?: "single" | "burst" | "double" | null;
  rounds?: number | null;
  distance?: number | null;
  modifier?: number;
  switches?: string[];
  at?: number[] | null;
}

export interface FalloutAttackStrayedEvent {
  type: "AttackStrayed";
  text: string;
  stray: FalloutStray;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `target` and `damage` go only to a seat that may read the victim's sheet. Or it is a `request`. */
export interface FalloutAttacked {
  roll?: number;
  success?: boolean;
  critical?: boolean;
  hits?: number;
  target?: number;
  damage?: number;
  request?: string;
}

/** On a map, those `within` so many hexes get a `condition`'s effects; or the GM is `asked` to give it. */
export interface FalloutAura {
  condition: string;
  within: number;
  reaches?: "allies" | "foes" | "others";
  asked?: boolean;
}

/** What one hit does, whoever it lands on. */
export interface FalloutBlow {
  dice: string;
  bonus?: number;
  percent?: number;
  percent_after_armor?: number;
  damage_type?: "normal" | "laser" | "fire" | "plasma" | "explosion" | "electricity" | "gas";
  dr?: number;
  pierces?: boolean;
  ignites?: boolean;
  poison?: string | null;
}

export interface FalloutBoard {
  strays: Record<string, FalloutStrayLine>;
  suggestions: FalloutSuggestion[];
  worked: Record<string, number>;
}

/** What a book or a tool adds to rolls of a skill, or of one area of it, while it is carried. */
export interface FalloutBonus {
  skill: string;
  area?: string | null;
  when?: "mending" | null;
  bonus: number;
}

/** Build an item, or a batch of small ones, by its plan in the catalogue. The GM can build with no plan, or change one for this try, by giving the `penalty`, the `batch` or the `materials`; a player asks with `build.request`. Materials are used up by a success or a critical failure. */
export interface FalloutBuildArgs {
  character: string;
  item: string;
  penalty?: number | null;
  batch?: number | null;
  materials?: Record<string, number> | null;
  modifier?: number;
  switches?: string[];
}

export interface FalloutBuildFailedEvent {
  type: "BuildFailed";
  text: string;
  character: string;
  name: string;
  lock: FalloutLock;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Ask to build anything. The GM answers with `request.approve`, whose `args` give the `penalty`. */
export interface FalloutBuildRequestArgs {
  character: string;
  item: string;
  modifier?: number;
  switches?: string[];
}

export interface FalloutBuilt {
  target: number;
  roll: number;
  success: boolean;
  critical: boolean;
  items?: string[];
}

export interface FalloutCarriedChoice {
  item: string;
  name: string;
  figures: string;
  count: number;
}

export interface FalloutCellAttackedEvent {
  type: "CellAttacked";
  text: string;
  character: string;
  name: string;
  at: number[];
  weapon: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Roll a d100 for a `skill`, in an `area` if one applies, or a d10 for an `attribute`; or a `call`. `target` is the GM's number in place of the character's. `switches` turn on effects that hang on the story. `aid` is refused: this game has no such rule. */
export interface FalloutCheckArgs {
  character: string;
  skill?: string | null;
  area?: string | null;
  attribute?: string | null;
  call?: string | null;
  modifier?: number;
  target?: number | null;
  aid?: string[] | null;
  switches?: string[];
  audience?: "everyone" | "gm" | "blind";
  label?: string;
}

/** Only `target` comes back to a player who rolls blind. */
export interface FalloutChecked {
  target: number;
  roll?: number;
  success?: boolean;
  critical?: boolean;
}

export interface FalloutChem {
  heals?: string | null;
  antidote?: boolean;
  phases?: FalloutPhase[];
  addiction?: number;
}

/** Give characters a condition from the catalogue, effects and all: Blinded, say, or Near a jinx. It lasts for `turns`, or until `condition.remove`. */
export interface FalloutConditionApplyArgs {
  characters: string[];
  condition: string;
  turns?: number | null;
}

/** A chem, poison or sickness in progress: the stages left, and the minute at which the first `began`. */
export interface FalloutCourse {
  id: string;
  source: string;
  began: number;
  stages: FalloutStage[];
  poison?: boolean;
  aided?: boolean;
  rads?: number;
  habit?: string;
  run?: number;
}

/** With no stages left, the course is over. */
export interface FalloutCourseSetEvent {
  type: "CourseSet";
  text: string;
  character: string;
  name: string;
  course: FalloutCourse;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Say which parts of a character are `showing`; the head brings the eyes. Without it, cover ends, as it does with a move. */
export interface FalloutCoverArgs {
  character: string;
  showing?: ("torso" | "legs" | "arms" | "groin" | "head" | "eyes")[] | null;
}

/** Figures that stand in for those that stats would give. */
export interface FalloutCritter {
  figures: Record<string, number>;
  hide?: FalloutArmor;
  attacks?: FalloutUnarmedMove[];
}

/** The bonus that the attacker adds to each roll of the weapon's dice. */
export interface FalloutDamageReckonedEvent {
  type: "DamageReckoned";
  text: string;
  character: string;
  name: string;
  parts: Part[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutDistanceStatedEvent {
  type: "DistanceStated";
  text: string;
  character: string;
  name: string;
  other: string;
  other_name: string;
  hexes: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Spend the whole turn rolling, to stop burning. */
export interface FalloutExtinguishArgs {
  character: string;
}

export interface FalloutFallenLine {
  id: string;
  name: string;
  character: string | null;
  at: number[] | null;
}

/** `gm_applies` is the part of it that Rollbook leaves to the GM, if any. */
export interface FalloutFeatureLine {
  name: string;
  kind: "race" | "trait" | "perk";
  rank: number;
  text: string;
  gm_applies: string;
}

export interface FalloutFile {
  name: string;
  notes?: string;
  items?: FileItem[];
  race?: string;
  traits?: string[];
  attributes: Record<string, number>;
  tags?: string[];
  specializations?: Record<string, FalloutSpecialization>;
  gear?: FalloutGearState[];
  critter?: string | null;
  progress?: FalloutProgress | null;
  system?: "fallout";
}

/** A blast or a flame that missed on a map, and may come down in any hex. */
export interface FalloutFlight {
  encounter: string;
  start: number[];
  aimed_at: number[];
  missed_by: number;
  weapon: FalloutArms;
}

/** The state of the file's next item of this name, or one of a stack. `loaded` rounds are not counted among the items. */
export interface FalloutGearState {
  name: string;
  ammunition?: string | null;
  loaded?: number;
  wear?: number;
  jammed?: boolean;
}

export interface FalloutGround {
  things: FalloutFallenLine[];
}

/** The dropped and thrown weapons that `item.pick_up` can name. */
export type FalloutGroundQuery = Record<string, never>;

/** Roll damage once and put it through each character's armor: a mine, a live wire, a missed grenade. */
export interface FalloutHazardArgs {
  characters: string[];
  dice: string;
  damage_type?: "normal" | "laser" | "fire" | "plasma" | "explosion" | "electricity" | "gas";
  label?: string;
}

export interface FalloutHealingChoice {
  skill: string;
  tries_left: number;
  can_mend: boolean;
  kits: FalloutCarriedChoice[];
}

export interface FalloutHexesMovedEvent {
  type: "HexesMoved";
  text: string;
  character: string;
  name: string;
  hexes: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutInDanger {
  character: string;
  name: string;
  how: "lane" | "blast" | "splash";
  ally: boolean;
}

/** The injury lasts `until` this minute. Another event of the commit gives the condition that end. */
export interface FalloutInjuryMendedEvent {
  type: "InjuryMended";
  text: string;
  character: string;
  name: string;
  patient: string;
  patient_name: string;
  injury: string;
  until: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Expose characters to some rads, of which each blocks their Radiation Resistance's share. */
export interface FalloutIrradiateArgs {
  characters: string[];
  rads: number;
}

/** Buy from the catalogue, at the table's rate or a `price` in all. A player's price needs the GM. */
export interface FalloutItemBuyArgs {
  character: string;
  item: string;
  count?: number;
  price?: number | null;
}

/** Set a weapon's or armor's `wear`, what a weapon has `loaded` and of which `ammunition`, or its jam. */
export interface FalloutItemCorrectArgs {
  character: string;
  item: string;
  wear?: number | null;
  loaded?: number | null;
  ammunition?: string | null;
  jammed?: boolean | null;
}

/** Pick up a dropped or thrown weapon, named by its id or its name. With a hand free, it is then ready. */
export interface FalloutItemPickUpArgs {
  character: string;
  item: string;
}

/** Sell what is carried, at the table's rate or a `price` in all. A player's price needs the GM. */
export interface FalloutItemSellArgs {
  character: string;
  item: string;
  count?: number;
  price?: number | null;
}

/** Other events of the commit move the item and the `caps`, which are the price of them all. */
export interface FalloutItemTradedEvent {
  type: "ItemTraded";
  text: string;
  character: string;
  name: string;
  item_name: string;
  count: number;
  caps: number;
  sold?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Add this much to each character's Karma. For an evil deed it is below zero. */
export interface FalloutKarmaAwardArgs {
  characters: string[];
  amount: number;
}

export interface FalloutKarmaChangedEvent {
  type: "KarmaChanged";
  text: string;
  character: string;
  name: string;
  change: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutKit {
  name: string;
  text?: string;
  effects?: Effect[];
  stacks?: boolean;
  weapon?: FalloutArms | null;
  ammunition?: FalloutAmmunition | null;
  armor?: FalloutArmor | null;
  chem?: FalloutChem | null;
  book?: FalloutBonus | null;
  tool?: FalloutBonus | null;
  succeeds_at?: "First Aid" | "Doctor" | null;
  gm_applies?: string;
  value?: number;
}

export interface FalloutLevelChoices {
  skill_points: number;
  perk_picks: number;
  tags_left: number;
  trait_swaps_left: number;
  skills: FalloutSkillPrices[];
  perks: FalloutPerkChoice[];
}

/** What a character's skill points would buy, and each perk with whether it can be taken and why not. */
export interface FalloutLevelChoicesQuery {
  character: string;
}

export interface FalloutLevelGainedEvent {
  type: "LevelGained";
  text: string;
  character: string;
  name: string;
  level: number;
  health?: number;
  skill_points?: number;
  perks?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** After a failed build, this `sort` of item cannot be tried again before this day or below this level. */
export interface FalloutLock {
  sort: string;
  day?: number;
  level?: number;
}

/** An attack stated what the map knows. Only the GM's word is `heeded`. */
export interface FalloutMapContradictedEvent {
  type: "MapContradicted";
  text: string;
  what: string;
  heeded?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutModeChoice {
  mode: "single" | "burst" | "double";
  action_points: number;
  aimed_action_points: number | null;
  fewest_rounds: number;
  most_rounds: number;
  catches_others: boolean;
}

/** Move `to` a cell of the map by the cheapest path; or some `hexes` of one `terrain`, moving no token. Rough ground doubles the cost, and mud or water triples it. */
export interface FalloutMoveArgs {
  character: string;
  hexes?: number | null;
  terrain?: "open" | "rough" | "mud";
  to?: number[] | null;
}

export interface FalloutNeeds {
  level?: number;
  stats?: Record<string, number>;
  stats_under?: Record<string, number>;
  skills?: Record<string, number>;
  any_skill?: Record<string, number>;
  races?: string[];
  not_races?: string[];
  karma?: number | null;
}

/** A `critter`, or a person. `skills` are percents added by training. Armor is worn from the start. A stat block needs only `health`, `armor` (its Armor Class), and an attack's `chance` and `damage`. */
export interface FalloutOpponent {
  name: string;
  text?: string;
  health?: number | null;
  armor?: number | null;
  attack?: string | null;
  chance?: number | null;
  damage?: string | null;
  reach?: number | null;
  xp?: number;
  critter?: FalloutCritter | null;
  race?: string;
  level?: number;
  attributes?: Record<string, number>;
  traits?: string[];
  tags?: string[];
  skills?: Record<string, number>;
  perks?: string[];
  items?: Record<string, number>;
  wields?: string | null;
}

/** All that is chosen at creation. */
export interface FalloutOrigin {
  scores: Record<string, number>;
  race: FalloutRace;
  traits?: FalloutTrait[];
  tags?: string[];
  specializations?: Record<string, FalloutSpecialization>;
  critter?: FalloutCritter | null;
  xp_value?: number;
}

export interface FalloutOriginChosenEvent {
  type: "OriginChosen";
  text: string;
  character: string;
  name: string;
  origin: FalloutOrigin;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Its effects apply once for each rank. */
export interface FalloutPerk {
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  aura?: FalloutAura | null;
  needs?: FalloutNeeds;
  banned?: boolean;
  ranks?: number;
}

/** `allowed` is whether its needs are met, with or without a pick in hand. */
export interface FalloutPerkChoice {
  name: string;
  text: string;
  gm_applies: string;
  level: number;
  rank: number;
  ranks: number;
  allowed: boolean;
  reasons: string[];
}

/** Take a perk, or its next rank. */
export interface FalloutPerkTakeArgs {
  character: string;
  perk: string;
}

export interface FalloutPerkTakenEvent {
  type: "PerkTaken";
  text: string;
  character: string;
  name: string;
  perk: FalloutPerk;
  picks?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** A stretch of a chem's working. `minutes` may be dice; `damage` and `rads` come as it ends. */
export interface FalloutPhase {
  minutes: string;
  after_effect?: boolean;
  effects?: Effect[];
  damage?: string | null;
  rads?: number;
}

export interface FalloutPickedUp {
  item: string;
}

/** How to build the item of this name. Plans of one `sort` share their locks after a failure. */
export interface FalloutPlan {
  name: string;
  text?: string;
  penalty?: number;
  batch?: number;
  materials?: Record<string, number>;
  sort?: string | null;
}

/** A dose that takes hold lasts `minutes`, which may be dice. `endurance` is what passing a check does. */
export interface FalloutPoison {
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  minutes: string;
  hourly_damage?: number;
  endurance?: "negates" | "halves" | null;
  helpless?: boolean;
  fatal?: boolean;
}

/** Give each of these characters a dose of a poison, which they roll to resist. */
export interface FalloutPoisonArgs {
  characters: string[];
  poison: string;
}

/** What has changed since creation. Only the GM may bring in a character who has any. A `level` with no `level_health` brings what its levels would have, unless it is `as_written`. */
export interface FalloutProgress {
  level?: number;
  level_health?: number;
  skills?: Record<string, number>;
  perks?: string[];
  tags?: string[];
  traits?: string[];
  counters?: Record<string, number>;
  corrections?: Record<string, number>;
  karma?: number;
  as_written?: boolean;
}

export interface FalloutProtectionLine {
  dt: number;
  dr: number;
}

export interface FalloutRace {
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  aura?: FalloutAura | null;
  frame?: string;
}

export interface FalloutRadsChangedEvent {
  type: "RadsChanged";
  text: string;
  character: string;
  name: string;
  rads: number;
  change: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Fill a weapon, by default the one in hand, and clear any jam. `ammunition` changes what it holds. */
export interface FalloutReloadArgs {
  character: string;
  weapon?: string | null;
  ammunition?: string | null;
}

export interface FalloutReloaded {
  loaded: number;
}

/** Work on a carried weapon for an hour, or on armor for four. Success clears two boxes of wear. After a failure, a success with a weapon's own skill still clears one. */
export interface FalloutRepairArgs {
  character: string;
  item: string;
  modifier?: number;
}

export interface FalloutRepaired {
  target: number;
  roll: number;
  success: boolean;
  wear: number;
}

/** A revival whose AP are partly paid, and which can be finished in the round `finish_in`. */
export interface FalloutRevival {
  patient: string;
  paid: number;
  finish_in: string;
}

export interface FalloutRevivalKeptEvent {
  type: "RevivalKept";
  text: string;
  character: string;
  name: string;
  revival?: FalloutRevival | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Wake an unconscious `patient`, with 1 health if they have less. It counts as a use of the skill. In a fight it takes 10 AP. With fewer left, those are spent, and sending it again next round finishes it. */
export interface FalloutReviveArgs {
  character: string;
  patient?: string | null;
  skill?: "First Aid" | "Doctor";
  using?: string | null;
  modifier?: number;
  switches?: string[];
}

export interface FalloutRoundsSpentEvent {
  type: "RoundsSpent";
  text: string;
  possession: string;
  left: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutSheet {
  system: "fallout";
  name: string;
  race: string;
  traits: string[];
  perks: Record<string, number>;
  features: FalloutFeatureLine[];
  attributes: Record<string, number>;
  unspent_attribute_points: number;
  max_health: number;
  action_points: number;
  armor_class: number;
  melee_damage: number;
  sequence: number;
  critical_chance: number;
  healing_rate: number;
  poison_resistance: number;
  radiation_resistance: number;
  tags: string[];
  skills: Record<string, FalloutSkillPercent>;
  xp_value: number;
  protection: Record<string, FalloutProtectionLine>;
  level: number;
  xp: number;
  next_level_xp: number;
  skill_points: number;
  perk_picks: number;
  rads: number;
  caps: number;
  karma: number;
  reputation: number;
  health: number;
}

/** It shows, or kills, `minutes` after a body comes to hold this many `rads`, unless they fall first. */
export interface FalloutSickness {
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  rads: number;
  minutes: number;
  fatal?: boolean;
}

/** A target's health and the weapons in their hands, for a character whose `actions` say `can_size_up`. */
export interface FalloutSizeUpQuery {
  character: string;
  target: string;
}

export interface FalloutSizedUp {
  health: number;
  max_health: number;
  weapons: string[];
}

/** It starts at `base`, plus so much for each point of its `stats`. */
export interface FalloutSkill {
  name: string;
  text?: string;
  base?: number;
  stats?: Record<string, number>;
  areas?: string[];
  open_areas?: boolean;
}

export interface FalloutSkillAreas {
  name: string;
  areas: string[];
  open: boolean;
}

/** Every skill, with the areas in which a character can specialize. */
export type FalloutSkillAreasQuery = Record<string, never>;

export interface FalloutSkillPercent {
  percent: number;
  area?: string;
  area_percent?: number;
}

export interface FalloutSkillPointsSpentEvent {
  type: "SkillPointsSpent";
  text: string;
  character: string;
  name: string;
  skill: string;
  points: number;
  gain: number;
  to: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `steps` is every spend that the points in hand allow, and the base percent that it would give. */
export interface FalloutSkillPrices {
  name: string;
  percent: number;
  tagged: boolean;
  area?: string;
  area_percent?: number;
  steps: FalloutSkillStep[];
}

/** Spend skill points on a skill. Its specialized area rises with it. */
export interface FalloutSkillRaiseArgs {
  character: string;
  skill: string;
  points?: number;
}

export interface FalloutSkillRaised {
  percent: number;
  points_left: number;
}

export interface FalloutSkillStep {
  points: number;
  percent: number;
}

/** Tag one more skill, as a perk allows. */
export interface FalloutSkillTagArgs {
  character: string;
  skill: string;
}

export interface FalloutSkillTaggedEvent {
  type: "SkillTagged";
  text: string;
  character: string;
  name: string;
  skill: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Training that cost no skill points at this table. */
export interface FalloutSkillTrainedEvent {
  type: "SkillTrained";
  text: string;
  character: string;
  name: string;
  skill: string;
  gain: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutSpecialization {
  area: string;
  points: number;
}

export interface FalloutSpentNothing {
  cost: number;
}

/** What those `within` some hexes of a blast take: its own `damage`, or one `share` in so many. */
export interface FalloutSplash {
  within: number;
  damage?: string | null;
  share?: number | null;
}

/** One stage of a course. With a `name` it shows as a condition. `damage`, `rads` and `fatal` apply as it ends. One with `checks` repeats until so many go the same way. */
export interface FalloutStage {
  name?: string;
  minutes?: number | null;
  effects?: Effect[];
  helpless?: boolean;
  hourly_damage?: number;
  damage?: string | null;
  rads?: number;
  fatal?: boolean;
  checks?: number;
}

/** Stand, crouch or lie prone. This is also how someone who was knocked down gets up. */
export interface FalloutStanceArgs {
  character: string;
  stance?: "standing" | "crouched" | "prone";
}

/** An attack that hit something other than its target. The GM has yet to say what. */
export interface FalloutStray {
  id: string;
  character: string;
  weapon: string;
  blow: FalloutBlow;
  flight?: FalloutFlight | null;
}

/** With `aimed_at`, it can be settled `at` a cell: the nearer, the less it `missed_by`. */
export interface FalloutStrayLine {
  character: string;
  name: string;
  weapon: string;
  aimed_at?: number[];
  missed_by?: number;
}

/** Say whom a stray attack hit, or `at` which cell a blast came down; with neither, it hit nobody. The board lists them: critical misses that hit something else and, on a map, every blast that misses. */
export interface FalloutStraySettleArgs {
  stray: string;
  victim?: string | null;
  at?: number[] | null;
}

export interface FalloutStraySettledEvent {
  type: "StraySettled";
  text: string;
  stray: string;
  victim_name?: string;
  at?: number[] | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Who is `near` enough for a condition and lacks it, and who has it but is now `far`. */
export interface FalloutSuggestion {
  condition: string;
  near: string[];
  far: string[];
}

export interface FalloutTaggedAffliction {
  kind: "fallout.condition";
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  helpless?: boolean;
  ends_with?: ("fight" | "time" | "rest" | "move")[];
  injury?: "limb" | "eyes" | null;
}

/** A `critter`, or a person. `skills` are percents added by training. Armor is worn from the start. A stat block needs only `health`, `armor` (its Armor Class), and an attack's `chance` and `damage`. */
export interface FalloutTaggedFalloutOpponent {
  kind: "fallout.opponent";
  name: string;
  text?: string;
  health?: number | null;
  armor?: number | null;
  attack?: string | null;
  chance?: number | null;
  damage?: string | null;
  reach?: number | null;
  xp?: number;
  critter?: FalloutCritter | null;
  race?: string;
  level?: number;
  attributes?: Record<string, number>;
  traits?: string[];
  tags?: string[];
  skills?: Record<string, number>;
  perks?: string[];
  items?: Record<string, number>;
  wields?: string | null;
}

/** It starts at `base`, plus so much for each point of its `stats`. */
export interface FalloutTaggedFalloutSkill {
  kind: "fallout.skill";
  name: string;
  text?: string;
  base?: number;
  stats?: Record<string, number>;
  areas?: string[];
  open_areas?: boolean;
}

export interface FalloutTaggedKit {
  kind: "fallout.item";
  name: string;
  text?: string;
  effects?: Effect[];
  stacks?: boolean;
  weapon?: FalloutArms | null;
  ammunition?: FalloutAmmunition | null;
  armor?: FalloutArmor | null;
  chem?: FalloutChem | null;
  book?: FalloutBonus | null;
  tool?: FalloutBonus | null;
  succeeds_at?: "First Aid" | "Doctor" | null;
  gm_applies?: string;
  value?: number;
}

/** Its effects apply once for each rank. */
export interface FalloutTaggedPerk {
  kind: "fallout.perk";
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  aura?: FalloutAura | null;
  needs?: FalloutNeeds;
  banned?: boolean;
  ranks?: number;
}

/** How to build the item of this name. Plans of one `sort` share their locks after a failure. */
export interface FalloutTaggedPlan {
  kind: "fallout.plan";
  name: string;
  text?: string;
  penalty?: number;
  batch?: number;
  materials?: Record<string, number>;
  sort?: string | null;
}

/** A dose that takes hold lasts `minutes`, which may be dice. `endurance` is what passing a check does. */
export interface FalloutTaggedPoison {
  kind: "fallout.poison";
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  minutes: string;
  hourly_damage?: number;
  endurance?: "negates" | "halves" | null;
  helpless?: boolean;
  fatal?: boolean;
}

export interface FalloutTaggedRace {
  kind: "fallout.race";
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  aura?: FalloutAura | null;
  frame?: string;
}

/** It shows, or kills, `minutes` after a body comes to hold this many `rads`, unless they fall first. */
export interface FalloutTaggedSickness {
  kind: "fallout.sickness";
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  rads: number;
  minutes: number;
  fatal?: boolean;
}

export interface FalloutTaggedTrait {
  kind: "fallout.trait";
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  aura?: FalloutAura | null;
  needs?: FalloutNeeds;
  banned?: boolean;
  tags?: string[];
}

/** An attack that needs no item: a punch, a kick, or a critter's bite. */
export interface FalloutTaggedUnarmedMove {
  kind: "fallout.move";
  name: string;
  text?: string;
  weapon: FalloutArms;
  needs?: FalloutNeeds;
}

/** Work that the clock has yet to show. Below zero, the clock has caught up by so many `minutes`. */
export interface FalloutTimeWorkedEvent {
  type: "TimeWorked";
  text: string;
  character: string;
  name: string;
  minutes: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `caps` is the price of them all. A player who names a price gets a `request` instead. */
export interface FalloutTraded {
  caps?: number;
  request?: string;
}

export interface FalloutTrait {
  name: string;
  text?: string;
  effects?: Effect[];
  gm_applies?: string;
  aura?: FalloutAura | null;
  needs?: FalloutNeeds;
  banned?: boolean;
  tags?: string[];
}

/** Give up the trait `old` for `new`, as a perk allows. */
export interface FalloutTraitSwapArgs {
  character: string;
  old: string;
  new: string;
}

export interface FalloutTraitsChangedEvent {
  type: "TraitsChanged";
  text: string;
  character: string;
  name: string;
  traits: FalloutTrait[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Use First Aid or Doctor on a `patient`, or oneself. A doctor can also `mend` a limb or the eyes. `mend` names the condition. `using` is an item that is used up in place of the roll. */
export interface FalloutTreatArgs {
  character: string;
  patient?: string | null;
  skill?: "First Aid" | "Doctor";
  using?: string | null;
  modifier?: number;
  switches?: string[];
  mend?: string | null;
}

/** Empty for a revival that has another round to go. `healed` is as rolled, whatever the wounds were. */
export interface FalloutTreated {
  success?: boolean;
  target?: number;
  roll?: number;
  healed?: number;
}

export interface FalloutTreatmentTriedEvent {
  type: "TreatmentTried";
  text: string;
  character: string;
  name: string;
  skill: string;
  day: number;
  tries: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Spend the whole turn setting a tripod, which lengthens a machine gun's range until its gunner moves. */
export interface FalloutTripodArgs {
  character: string;
}

/** An attack that needs no item: a punch, a kick, or a critter's bite. */
export interface FalloutUnarmedMove {
  name: string;
  text?: string;
  weapon: FalloutArms;
  needs?: FalloutNeeds;
}

/** Empty a weapon, by default the one in hand, into the pack. This also clears a jam. */
export interface FalloutUnloadArgs {
  character: string;
  weapon?: string | null;
}

export interface FalloutUpkeepLine {
  name: string;
  ammunition: string | null;
  loaded: number;
  wear: number;
  broken: boolean;
  jammed: boolean;
}

/** Take a chem, or give it to a `patient`. */
export interface FalloutUseArgs {
  character: string;
  item: string;
  patient?: string | null;
}

/** It lies as the thing `id`, some `hexes` from the one who dropped or threw it. */
export interface FalloutWeaponFellEvent {
  type: "WeaponFell";
  text: string;
  character: string;
  name: string;
  id: string;
  possession: string;
  item: FalloutKit;
  hexes?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutWeaponJammedEvent {
  type: "WeaponJammed";
  text: string;
  character: string;
  name: string;
  possession: string;
  item_name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The weapon now holds exactly these rounds, and is not jammed. */
export interface FalloutWeaponLoadedEvent {
  type: "WeaponLoaded";
  text: string;
  character: string;
  name: string;
  possession: string;
  item_name: string;
  ammunition?: FalloutKit | null;
  rounds?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutWeaponRecoveredEvent {
  type: "WeaponRecovered";
  text: string;
  id: string;
  item_name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface FalloutWearChangedEvent {
  type: "WearChanged";
  text: string;
  character: string;
  name: string;
  possession: string;
  item_name: string;
  wear: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Refused in this game: levels give skill points, which `skill.raise` spends. If the GM does it anyway, the skill gains a percent and no XP is taken. */
export interface FalloutXpSpendArgs {
  character: string;
  skill?: string | null;
  attribute?: string | null;
}

export interface Fighter {
  name: string;
  side: string;
}

/** An item in a character file, where its name alone is enough. With `text`, it may be a new item. */
export interface FileItem {
  name: string;
  count?: number;
  equipped?: boolean;
  text?: string | null;
}

/** Make a new table from the log up to `at`, with its own tokens and dice. This game is untouched. */
export interface ForkArgs {
  at?: number | null;
  name?: string | null;
}

export interface Forked {
  table: string;
  token?: string;
}

/** It is a flag if its default is true or false. Otherwise send a number. */
export interface FormInput {
  name: string;
  default: number | boolean;
  text?: string;
  lowest?: number;
  highest?: number;
  options?: InputOption[];
}

export interface Frequency {
  value: number;
  fights: number;
}

export interface GMLink {
  table: string;
  token: string;
}

export interface GMListed {
  seat: string;
  name: string;
  revoked: boolean;
}

export interface GMs {
  gms: GMListed[];
}

export type GameEvent =
  | ActionDroppedEvent
  | FalloutActionTakenEvent
  | HigherPowerAdvantageGrantedEvent
  | HigherPowerAdvantageRemovedEvent
  | AftermathClosedEvent
  | AftermathOpenedEvent
  | HigherPowerAidEndedEvent
  | HigherPowerAidOfferedEvent
  | AmendedEvent
  | FalloutArmorDentedEvent
  | FalloutAttackDeclaredEvent
  | HigherPowerAttackMadeEvent
  | FalloutAttackStrayedEvent
  | AttackTracedEvent
  | BookmarkRemovedEvent
  | BookmarkSetEvent
  | FalloutBuildFailedEvent
  | CallClosedEvent
  | FalloutCellAttackedEvent
  | CharacterArchivedEvent
  | CharacterAssignedEvent
  | CharacterCreatedEvent
  | CharacterHiddenEvent
  | CharacterLentEvent
  | CharacterRenamedEvent
  | CharacterRetiredEvent
  | CharacterRevealedEvent
  | CheckCalledEvent
  | ClockSetEvent
  | CombatantJoinedEvent
  | CombatantLeftEvent
  | CombatantMovedEvent
  | CombatantPlacedEvent
  | ConditionEndedEvent
  | ConditionGainedEvent
  | ConditionTickedEvent
  | ContentDefinedEvent
  | HigherPowerContestJudgedEvent
  | HigherPowerContestKeptEvent
  | HigherPowerContestWentOnEvent
  | CounterSetEvent
  | FalloutCourseSetEvent
  | HigherPowerCreationPointSpentEvent
  | FalloutDamageReckonedEvent
  | DamageTakenEvent
  | FalloutDistanceStatedEvent
  | EffortSpentEvent
  | EncounterEndedEvent
  | EncounterPreparedEvent
  | EncounterStartedEvent
  | EntryDroppedEvent
  | EntryPlacedEvent
  | CustomGameActionTakenEvent
  | CustomGameAnnouncedEvent
  | CustomGameCheckJudgedEvent
  | CustomGameCheckReckonedEvent
  | CustomGameComparedEvent
  | CustomGameFeatGainedEvent
  | CustomGameFeatLostEvent
  | CustomGameFieldMarkedEvent
  | CustomGameFieldRaisedEvent
  | CustomGameFieldSetEvent
  | CustomGameLoadedEvent
  | CustomGameMovedEvent
  | CustomGameNarratedEvent
  | CustomGamePoolChangedEvent
  | CustomGameSheetMadeEvent
  | HealedEvent
  | HigherPowerHeroismAwardedEvent
  | HigherPowerHeroismSpentEvent
  | FalloutHexesMovedEvent
  | HiddenPlacedEvent
  | HistoryChangedEvent
  | FalloutInjuryMendedEvent
  | ItemEquippedEvent
  | ItemGainedEvent
  | ItemHandedEvent
  | ItemLostEvent
  | FalloutItemTradedEvent
  | FalloutKarmaChangedEvent
  | LabelledEvent
  | FalloutLevelGainedEvent
  | LootClaimedEvent
  | LootPlacedEvent
  | LootRemovedEvent
  | FalloutMapContradictedEvent
  | MapLabelledEvent
  | MapPaintedEvent
  | MapPictureSetEvent
  | MapPingedEvent
  | MapRemovedEvent
  | MapSetEvent
  | HigherPowerMoraleChangedEvent
  | MoveReckonedEvent
  | HigherPowerMovedEvent
  | NotesWrittenEvent
  | NumberAdjustedEvent
  | OptionSetEvent
  | FalloutOriginChosenEvent
  | PackLoadedEvent
  | PageAttachedEvent
  | PageFiledEvent
  | PageSharedEvent
  | PageTextSetEvent
  | PageUnsharedEvent
  | PageWithdrawnEvent
  | PageWrittenEvent
  | PartyHealthShownEvent
  | FalloutPerkTakenEvent
  | PortraitSetEvent
  | FalloutRadsChangedEvent
  | RealDiceNotedEvent
  | ReasonGivenEvent
  | RedoneEvent
  | RequestMadeEvent
  | RequestSettledEvent
  | RestedEvent
  | RevisionFeltEvent
  | FalloutRevivalKeptEvent
  | RollMadeEvent
  | RolledBlindEvent
  | RoundStartedEvent
  | FalloutRoundsSpentEvent
  | RuleOverriddenEvent
  | SaidEvent
  | HigherPowerScoreSetEvent
  | HigherPowerScoresBoughtEvent
  | SeatInvitedEvent
  | SeatReissuedEvent
  | SeatRevokedEvent
  | SeedRevealedEvent
  | SeedsCommittedEvent
  | SessionEndedEvent
  | SessionStartedEvent
  | HigherPowerShockChangedEvent
  | SideChosenEvent
  | HigherPowerSkillInventedEvent
  | FalloutSkillPointsSpentEvent
  | FalloutSkillTaggedEvent
  | FalloutSkillTrainedEvent
  | StoryRevisedEvent
  | FalloutStraySettledEvent
  | TableCopiedEvent
  | TableForkedEvent
  | TableOpenedEvent
  | TableRenamedEvent
  | TacticChosenEvent
  | TargetReckonedEvent
  | TextWithdrawnEvent
  | ThingDroppedEvent
  | ThingTakenEvent
  | FalloutTimeWorkedEvent
  | TokenLiftedEvent
  | TokenMovedEvent
  | TokenPlacedEvent
  | FalloutTraitsChangedEvent
  | FalloutTreatmentTriedEvent
  | TurnDelayedEvent
  | TurnEndedEvent
  | TurnStartedEvent
  | ValueCorrectedEvent
  | VictoryRewardedEvent
  | FalloutWeaponFellEvent
  | FalloutWeaponJammedEvent
  | FalloutWeaponLoadedEvent
  | FalloutWeaponRecoveredEvent
  | FalloutWearChangedEvent
  | WoundSeenEvent
  | XPAwardedEvent
  | HigherPowerXPSpentEvent;

export interface GenericActions {
  checks: Offer[];
  forms: Record<string, FormInput[]>;
  switches: string[];
  actions: Offer[];
  actions_left: number | null;
  move_left: number | null;
  unit: string;
  advances: Offer[];
}

export interface GenericSheet {
  system: "generic";
  groups: SheetGroup[];
  feats: SheetFeat[];
  name: string;
  health: number;
  max_health: number;
  health_name: string;
  xp: number;
  values: Record<string, number | boolean | string>;
  most: Record<string, number>;
  marked: string[];
  points: Points[];
}

/** For the GM: send `command` with `args`, the `character`, and one of `options` as `argument`. */
export interface Grant {
  name: string;
  command: string;
  args: Record<string, unknown>;
  argument: string;
  options: BuilderOption[];
}

/** Take this much health from each of these characters, past any armor. */
export interface GroupDamageArgs {
  characters: string[];
  amount: number;
}

/** Hide those of these characters who are in sight. */
export interface GroupHideArgs {
  characters: string[];
}

/** Put these characters in the free cells nearest `to`, on its side of any wall, at no cost. */
export interface GroupMoveArgs {
  characters: string[];
  to: number[];
  encounter?: string | null;
}

/** Reveal those of these characters who are hidden. */
export interface GroupRevealArgs {
  characters: string[];
}

/** Give health back, up to the maximum. From the GM, this can raise the dead. */
export interface HealArgs {
  character: string;
  amount: number;
}

export interface HealedEvent {
  type: "Healed";
  text: string;
  character: string;
  name: string;
  amount: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HealthView {
  now: number;
  most: number;
}

/** Take a seat. `after` is the last commit that a returning client saw. */
export interface HelloFrame {
  type: "hello";
  token: string;
  after?: Position | null;
}

/** Every start has just one, since a player's export has a digest for each event that it withholds. With `lie_in_wait`, a hidden NPC has no turn until it is revealed. */
export interface HiddenPlacedEvent {
  type: "HiddenPlaced";
  text: string;
  encounter: string;
  placings?: Placing[];
  lie_in_wait?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HigherPowerActions {
  weapons: HigherPowerWeapon[];
  switches: string[];
  helpers: string[];
  volunteers: string[];
  actions_left: number | null;
  yards_left: number | null;
}

/** An advantage or a race: its effects apply on top of the scores that were bought. */
export interface HigherPowerAdvantage {
  name: string;
  text?: string;
  effects?: Effect[];
}

/** Give a character an advantage, or a race in place of the one they have. */
export interface HigherPowerAdvantageGrantArgs {
  character: string;
  advantage: string;
}

export interface HigherPowerAdvantageGrantedEvent {
  type: "AdvantageGranted";
  text: string;
  character: string;
  name: string;
  advantage: HigherPowerAdvantage;
  race?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Take an advantage or a race away. */
export interface HigherPowerAdvantageRemoveArgs {
  character: string;
  advantage: string;
}

export interface HigherPowerAdvantageRemovedEvent {
  type: "AdvantageRemoved";
  text: string;
  character: string;
  name: string;
  advantage: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HigherPowerAidEndedEvent {
  type: "AidEnded";
  text: string;
  character: string;
  name: string;
  to: string;
  to_name: string;
  given: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Offer to help with another character's next check. The first to offer gives the most. */
export interface HigherPowerAidOfferArgs {
  character: string;
  to: string;
}

export interface HigherPowerAidOfferedEvent {
  type: "AidOffered";
  text: string;
  character: string;
  name: string;
  to: string;
  to_name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Take back an offer of help. */
export interface HigherPowerAidWithdrawArgs {
  character: string;
  to: string;
}

/** Check the weapon's skill, less the target's Defense, and deal its damage. This is a turn's action. Where both are on the map, the target must be within the weapon's reach, with no wall between. */
export interface HigherPowerAttackArgs {
  character: string;
  target: string;
  weapon?: string | null;
  modifier?: number;
  heroism?: "before" | "after" | null;
  switches?: string[];
}

export interface HigherPowerAttackMadeEvent {
  type: "AttackMade";
  text: string;
  character: string;
  name: string;
  target: string;
  target_name: string;
  weapon: string;
  yards?: number | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `target` and `damage` go only to a seat that may read the victim's sheet. Or it is a `request`. */
export interface HigherPowerAttacked {
  roll?: number;
  success?: boolean;
  critical?: boolean;
  target?: number;
  damage?: number;
  request?: string;
}

export interface HigherPowerBoard {
  contests: Record<string, HigherPowerOpenContest>;
}

/** Roll a `skill` or an `attribute`, or answer a `call`. `target` is the GM's TN in place of the percent. `aid` lists helpers in order, and another player's must have offered; without it, those who have offered help. `switches` turn on effects that have a `when`. */
export interface HigherPowerCheckArgs {
  character: string;
  skill?: string | null;
  attribute?: string | null;
  call?: string | null;
  modifier?: number;
  target?: number | null;
  aid?: string[] | null;
  heroism?: "before" | "after" | null;
  switches?: string[];
  audience?: "everyone" | "gm" | "blind";
  label?: string;
}

/** Only `target` comes back to a player who rolls blind. */
export interface HigherPowerChecked {
  target: number;
  roll?: number;
  success?: boolean;
  critical?: boolean;
}

/** An opposed check that has rounds still to roll. `rolled_in` is the round of its last roll. With `open`, its players may know the TN. */
export interface HigherPowerContest {
  id: string;
  about: string;
  sides: string[];
  target: number;
  rolled_in?: string;
  edges?: HigherPowerEdge[];
  open?: boolean;
}

export interface HigherPowerContestJudgedEvent {
  type: "ContestJudged";
  text: string;
  contest: string;
  about: string;
  outcome: "won" | "stalemate" | "undecided" | "dropped";
  names?: string[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HigherPowerContestKeptEvent {
  type: "ContestKept";
  text: string;
  contest: HigherPowerContest;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Roll the next round of an opposed check, or with `drop`, call it off. A side that cannot act is out. The sides in `heroism` spend a point, which lasts to the end. */
export interface HigherPowerContestRollArgs {
  contest: string;
  drop?: boolean;
  heroism?: string[];
}

/** An opposed check. Outside a fight it runs to its end; in one, `contest.roll` goes on each round. Those who have offered a side aid give it, up to `aid_limit` for each. The sides in `heroism` spend a point. Both add to that side's own TN, in every roll. */
export interface HigherPowerContestStartArgs {
  characters: string[];
  skill?: string | null;
  attribute?: string | null;
  modifier?: number;
  aid_limit?: number | null;
  heroism?: string[];
}

/** A step that does not decide an opposed check: all fail, all hold, or `names` are out of it. */
export interface HigherPowerContestWentOnEvent {
  type: "ContestWentOn";
  text: string;
  contest: string;
  step: "draw" | "level" | "failed" | "unable";
  names?: string[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HigherPowerContested {
  contest: string;
  target: number;
  outcome: "won" | "stalemate" | "undecided" | "dropped";
  winner: string | null;
  sides: string[];
}

export interface HigherPowerCost {
  cost: number;
}

export interface HigherPowerCreationPointSpentEvent {
  type: "CreationPointSpent";
  text: string;
  character: string;
  name: string;
  of: "attribute" | "skill";
  score: string;
  to: number;
  cost: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** What one side of an opposed check adds to its own TN: a helper's aid, or with none, a Heroism Point. */
export interface HigherPowerEdge {
  side: string;
  label: string;
  value: number;
  helper?: string | null;
}

export interface HigherPowerFile {
  name: string;
  notes?: string;
  items?: FileItem[];
  attributes: Record<string, number>;
  skills?: Record<string, number>;
  invented_skills?: Record<string, string[]>;
  race?: string | null;
  advantages?: string[];
  progress?: HigherPowerProgress | null;
  system?: "higher-power";
}

/** With a `skill` and `damage` it is a weapon; with `armor` it protects while worn. Only one thing at a time is `worn_on` any one place, such as the head. `reach` is in yards, and counts on a map. Without it, a melee weapon reaches 1 and any other has no limit. A `natural` one is a stat block's: Muscle adds nothing to its damage. */
export interface HigherPowerGear {
  name: string;
  text?: string;
  effects?: Effect[];
  stacks?: boolean;
  skill?: string | null;
  damage?: string | null;
  melee?: boolean;
  armor?: number;
  worn_on?: string | null;
  reach?: number | null;
  natural?: boolean;
}

/** Give Heroism Points. */
export interface HigherPowerHeroismAwardArgs {
  characters: string[];
  amount?: number;
}

export interface HigherPowerHeroismAwardedEvent {
  type: "HeroismAwarded";
  text: string;
  character: string;
  name: string;
  amount: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Spend a Heroism Point on something that would be impossible, for the GM to narrate. */
export interface HigherPowerHeroismFeatArgs {
  character: string;
  feat?: string;
}

/** Spend a Heroism Point on the failed check or attack in commit `seq`, amending it on the same dice. */
export interface HigherPowerHeroismSpendArgs {
  seq: number;
}

export interface HigherPowerHeroismSpentEvent {
  type: "HeroismSpent";
  text: string;
  character: string;
  name: string;
  use: "before" | "after" | "feat";
  cost?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Lower Morale, with a negative `by`, or restore it. It stays between 0 and 10. */
export interface HigherPowerMoraleChangeArgs {
  characters: string[];
  by: number;
  reason: string;
}

export interface HigherPowerMoraleChangedEvent {
  type: "MoraleChanged";
  text: string;
  character: string;
  name: string;
  was: number;
  morale: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Move some `yards`, or on a map, `to` a cell by the cheapest path. A turn allows the character's Speed. A yard of rough ground counts as two, and a yard of mud as three. */
export interface HigherPowerMoveArgs {
  character: string;
  yards?: number | null;
  to?: number[] | null;
}

export interface HigherPowerMovedEvent {
  type: "Moved";
  text: string;
  character: string;
  name: string;
  yards: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HigherPowerOpenContest {
  name: string;
  target: number;
  sides: string[];
}

/** A stat block needs no attributes: only `health`, `armor`, and an attack's `chance` and `damage`. */
export interface HigherPowerOpponent {
  name: string;
  text?: string;
  health?: number | null;
  armor?: number | null;
  attack?: string | null;
  chance?: number | null;
  damage?: string | null;
  reach?: number | null;
  skill?: string | null;
  attributes: Record<string, number>;
  skills?: Record<string, number>;
  advantages?: string[];
  items?: string[];
  xp?: number;
}

/** Raise a skill or an attribute by one with a point left from creation, within creation's caps. */
export interface HigherPowerPointsSpendArgs {
  character: string;
  skill?: string | null;
  attribute?: string | null;
}

/** The XP for one more step of each. */
export interface HigherPowerPrices {
  attributes: Record<string, number>;
  skills: Record<string, number>;
}

/** What has changed in play. Only the GM may bring in a character who has any. */
export interface HigherPowerProgress {
  attributes?: Record<string, number>;
  skills?: Record<string, number>;
  counters?: Record<string, number>;
  corrections?: Record<string, number>;
}

export interface HigherPowerScoreSetEvent {
  type: "ScoreSet";
  text: string;
  character: string;
  name: string;
  of: "attribute" | "skill";
  score: string;
  to: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** A new character's scores, before advantages, and the points left over. */
export interface HigherPowerScoresBoughtEvent {
  type: "ScoresBought";
  text: string;
  character: string;
  name: string;
  attributes: Record<string, number>;
  ratings: Record<string, number>;
  attribute_points?: number;
  skill_points?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HigherPowerSheet {
  attributes: Record<string, number>;
  attribute_percents: Record<string, number>;
  max_health: number;
  initiative: number;
  defense: number;
  armor: number;
  speed: number;
  skills: Record<string, HigherPowerSkillLine>;
  skill_groups: HigherPowerSkillGroup[];
  skill_attributes: Record<string, string>;
  race: string | null;
  advantages: string[];
  costs: HigherPowerPrices;
  system: "higher-power";
  name: string;
  health: number;
  past_death: number;
  shock: number;
  morale: number;
  broken: boolean;
  heroism: number;
  xp: number;
  spare_attribute_points: number;
  spare_skill_points: number;
}

export interface HigherPowerShockChangedEvent {
  type: "ShockChanged";
  text: string;
  character: string;
  name: string;
  shock: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Clear all of these characters' Shock, as a rest does. */
export interface HigherPowerShockClearArgs {
  characters: string[];
}

export interface HigherPowerSkill {
  name: string;
  text?: string;
  attributes: string[];
  group?: string;
}

export interface HigherPowerSkillGroup {
  name: string;
  skills: string[];
}

/** Give a character a skill of their own, at rating 0. A pack adds one for the whole table. */
export interface HigherPowerSkillInventArgs {
  character: string;
  name: string;
  attributes: string[];
}

export interface HigherPowerSkillInventedEvent {
  type: "SkillInvented";
  text: string;
  character: string;
  name: string;
  skill: HigherPowerSkill;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface HigherPowerSkillLine {
  rating: number;
  percent: number;
}

/** An advantage or a race: its effects apply on top of the scores that were bought. */
export interface HigherPowerTaggedAdvantage {
  kind: "higher-power.advantage";
  name: string;
  text?: string;
  effects?: Effect[];
}

/** With a `skill` and `damage` it is a weapon; with `armor` it protects while worn. Only one thing at a time is `worn_on` any one place, such as the head. `reach` is in yards, and counts on a map. Without it, a melee weapon reaches 1 and any other has no limit. A `natural` one is a stat block's: Muscle adds nothing to its damage. */
export interface HigherPowerTaggedGear {
  kind: "higher-power.item";
  name: string;
  text?: string;
  effects?: Effect[];
  stacks?: boolean;
  skill?: string | null;
  damage?: string | null;
  melee?: boolean;
  armor?: number;
  worn_on?: string | null;
  reach?: number | null;
  natural?: boolean;
}

/** A stat block needs no attributes: only `health`, `armor`, and an attack's `chance` and `damage`. */
export interface HigherPowerTaggedOpponent {
  kind: "higher-power.opponent";
  name: string;
  text?: string;
  health?: number | null;
  armor?: number | null;
  attack?: string | null;
  chance?: number | null;
  damage?: string | null;
  reach?: number | null;
  skill?: string | null;
  attributes: Record<string, number>;
  skills?: Record<string, number>;
  advantages?: string[];
  items?: string[];
  xp?: number;
}

export interface HigherPowerTaggedSkill {
  kind: "higher-power.skill";
  name: string;
  text?: string;
  attributes: string[];
  group?: string;
}

export interface HigherPowerWeapon {
  weapon: string;
  name: string;
  figures: string;
  summary: string;
  equipped: boolean;
}

export interface HigherPowerXPSpentEvent {
  type: "XPSpent";
  text: string;
  character: string;
  name: string;
  of: "attribute" | "skill";
  score: string;
  to: number;
  cost: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Raise a skill or an attribute by one. Done anyway, it costs what XP there is. */
export interface HigherPowerXpSpendArgs {
  character: string;
  skill?: string | null;
  attribute?: string | null;
}

/** A commit has one of these for each audience among the commits that it strikes or restores. `versions` are the commits just before this one, which decide entries again, and which stand from now on. */
export interface HistoryChangedEvent {
  type: "HistoryChanged";
  text: string;
  tool: "undo" | "redo" | "rewind" | "amend" | "revise";
  struck?: number[];
  restored?: number[];
  versions?: number[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Ask for something that needs the host key and no seat. It is answered by a `result`. */
export interface HostFrame {
  type: "host";
  id: string;
  key: string;
  name: string;
  args?: Record<string, unknown>;
}

export interface HostingSystems {
  systems: SystemListed[];
}

/** Send the file's next bytes as base64 `data`. After the last, send none until a `token` comes. */
export interface ImportNextHostCall {
  data?: string;
}

/** Begin to import a GM's export of `size` bytes, as a new table, under a new `name` if wanted. */
export interface ImportStartHostCall {
  size: number;
  name?: string | null;
}

/** With `table` and `token`, the GM's, the import is done. */
export interface Importing {
  percent: number;
  table?: string;
  token?: string;
}

export interface InputOption {
  name: string;
  value: number;
}

export interface Invitation {
  seat: string;
  token?: string;
}

/** Give a character an item from the catalogue or more of one they carry; with `text`, anything. */
export interface ItemAddArgs {
  character: string;
  item: string;
  count?: number;
  text?: string | null;
  equipped?: boolean;
}

/** Wear or wield an item, or with `equipped` false, put it away. */
export interface ItemEquipArgs {
  character: string;
  item: string;
  equipped?: boolean;
}

export interface ItemEquippedEvent {
  type: "ItemEquipped";
  text: string;
  character: string;
  name: string;
  possession: string;
  item_name: string;
  equipped: boolean;
  parting?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Adds to the possession of that id if the character has it already. */
export interface ItemGainedEvent {
  type: "ItemGained";
  text: string;
  character: string;
  name: string;
  possession: string;
  item: AnyItem;
  count?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Hand an item to another character; in a fight, on the giver's turn. By default, all of a stack. Only the GM takes from someone who cannot act, and that is the taker's act. */
export interface ItemGiveArgs {
  character: string;
  to: string;
  item: string;
  count?: number | null;
}

/** Describes a handover for the log. Other events of the commit move the item. */
export interface ItemHandedEvent {
  type: "ItemHanded";
  text: string;
  character: string;
  name: string;
  to: string;
  to_name: string;
  item_name: string;
  count?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ItemLostEvent {
  type: "ItemLost";
  text: string;
  character: string;
  name: string;
  possession: string;
  item_name: string;
  count?: number;
  how?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Drop, sell or use up an item, named by its id or its name. By default, all of a stack. */
export interface ItemRemoveArgs {
  character: string;
  item: string;
  count?: number | null;
}

export interface LabelView {
  at: number[];
  text: string;
  secret: boolean;
}

/** Tells everyone who sees a commit that the GM intervened in it. */
export interface LabelledEvent {
  type: "Labelled";
  text: string;
  label: "override" | "acting_for" | "approved";
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** A `correct` of a number that the revision changes. It may be the hand-made fix of the same mistake. */
export interface LaterCorrection {
  seq: number;
  text: string;
}

export interface LogPage {
  commits: LoggedCommit[];
  next?: number;
}

/** A page of the log, oldest first: the first `after` a commit, or the last `before` one. It may be narrowed to a game `session`, a `character`, the `seat` that sent it, `kinds` of event, and text to `search` for, or an entry's number such as `#6`. A narrowed page may be empty and still have a `next`. */
export interface LogQuery {
  after?: number;
  before?: number | null;
  limit?: number;
  session?: number | null;
  character?: string | null;
  seat?: string | null;
  kinds?: string[];
  search?: string;
  as_seat?: string | null;
}

export interface LoggedCommit {
  seq: number;
  hash: string;
  events: GameEvent[];
  time?: number;
  seat?: string;
  id?: string;
  game?: boolean;
  command?: ShownCommand;
  deed?: ShownCommand;
  type: "commit";
  struck: boolean;
  struck_by?: number;
}

/** Give an `encounter` loot, secret until it ends: an item from the catalogue; with `text`, anything. By default it is the running encounter's, or else it goes on the last fight's pile. */
export interface LootAddArgs {
  item: string;
  count?: number;
  text?: string | null;
  encounter?: string | null;
}

/** Take an `item` from the last fight's pile, by name: by default one, or all of what stacks. With no `item`, take everything. Whoever asks first has it. */
export interface LootClaimArgs {
  character: string;
  item?: string | null;
  count?: number | null;
}

/** Other events of the commit move the items. A `count` below zero was put back. */
export interface LootClaimedEvent {
  type: "LootClaimed";
  text: string;
  character: string;
  name: string;
  item_name: string;
  count?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** It is kept for the end of an `encounter`. With none, it is on the pile. */
export interface LootPlacedEvent {
  type: "LootPlaced";
  text: string;
  possession: string;
  item: AnyItem;
  count?: number;
  encounter?: string | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Take all of an `item` out of an `encounter`'s loot. The default is as for `loot.add`. */
export interface LootRemoveArgs {
  item: string;
  encounter?: string | null;
}

export interface LootRemovedEvent {
  type: "LootRemoved";
  text: string;
  possession: string;
  item_name: string;
  count?: number;
  encounter?: string | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Put a carried `item` on the pile: by default the newest one of that name, or all of what stacks. */
export interface LootReturnArgs {
  character: string;
  item: string;
  count?: number | null;
}

export interface LootView {
  name: string;
  count: number;
  stacks: boolean;
  summary: string;
}

export interface Made {
  character: string;
  warning?: string;
}

export interface MadeSeveral {
  characters: string[];
}

/** Write in a cell, or with no `text`, erase what is written there. Only GMs see a `secret` label. */
export interface MapLabelArgs {
  at: number[];
  text?: string;
  secret?: boolean;
  encounter?: string | null;
}

/** An empty `label` erases. A cell may have one label that all see, and one `secret` one. */
export interface MapLabelledEvent {
  type: "MapLabelled";
  text: string;
  encounter: string;
  at: number[];
  label?: string;
  secret?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Take a character off the map. They keep their place in the turn order. */
export interface MapLiftArgs {
  character: string;
  encounter?: string | null;
}

/** The ruler: the distance and the line between two cells, and whether it is `clear` of walls. */
export interface MapMeasureQuery {
  start: number[];
  to: number[];
  encounter?: string | null;
}

/** Paint cells with a terrain. `open` erases. */
export interface MapPaintArgs {
  cells: number[][];
  terrain: "open" | "rough" | "mud" | "wall";
  encounter?: string | null;
}

export interface MapPaintedEvent {
  type: "MapPainted";
  text: string;
  encounter: string;
  terrain: "open" | "rough" | "mud" | "wall";
  runs: Run[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The path that a `move` would take and its cost, even if that is more than is `left` of the turn. */
export interface MapPathQuery {
  character: string;
  to: number[];
}

/** Lay a stored picture under the grid, or with no `picture`, remove it. Its place and size are in thousandths of a cell's width. By default it covers the map. */
export interface MapPictureArgs {
  picture?: string | null;
  left?: number;
  top?: number;
  width?: number | null;
  height?: number | null;
  encounter?: string | null;
}

export interface MapPictureSetEvent {
  type: "MapPictureSet";
  text: string;
  encounter: string;
  picture?: string | null;
  alignment?: Alignment;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Point at a cell of the running encounter's map, for all to see. It says nothing of who is there. */
export interface MapPingArgs {
  at: number[];
}

/** Like talk, it is no part of the game. */
export interface MapPingedEvent {
  type: "MapPinged";
  text: string;
  encounter: string;
  at: number[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Put a character in a cell, at no cost. They need not be in the turn order. */
export interface MapPlaceArgs {
  character: string;
  at: number[];
  encounter?: string | null;
}

/** Give an encounter a blank map, with the party on the left and the other sides `distance` cells away. The hidden wait at their side's edge, so that neither the map's size nor a gap in a rank tells of them. */
export interface MapQuickArgs {
  distance?: number;
  grid?: "hex" | "square" | null;
  encounter?: string | null;
}

/** Where a character could stop with what is `left` of their turn: each cell's column, row and cost. */
export interface MapReachQuery {
  character: string;
}

/** Put a map away, with all that is on it. The encounter goes on without one. */
export interface MapRemoveArgs {
  encounter?: string | null;
}

export interface MapRemovedEvent {
  type: "MapRemoved";
  text: string;
  encounter: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Give an encounter a blank map; or change the size or grid of its map, keeping all that still fits. */
export interface MapSetArgs {
  grid: "hex" | "square";
  columns: number;
  rows: number;
  encounter?: string | null;
}

/** A new map, or a new size or grid for one. What lies past its edges is lost. */
export interface MapSetEvent {
  type: "MapSet";
  text: string;
  encounter: string;
  grid: "hex" | "square";
  columns: number;
  rows: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `terrain` has run lengths by row, such as `12.3#`: `.` is open, `:` rough, `~` mud and `#` wall. */
export interface MapView {
  encounter: string;
  grid: "hex" | "square";
  columns: number;
  rows: number;
  unit: string;
  terrain: Record<string, string>;
  labels: Record<string, LabelView>;
  picture: string | null;
  alignment: AlignmentView;
  positions: Record<string, number[]>;
  things: Record<string, ThingView>;
  met?: MeetingView;
}

export interface Measured {
  distance: number;
  unit: string;
  clear: boolean;
  line: number[][];
}

/** The last move went through the cells of these `hidden` characters. */
export interface MeetingView {
  character: string;
  hidden: string[];
}

export interface MissedTurn {
  character: string;
  round: number;
}

/** What a path costs. It is apart from the path, since it tells of the character's numbers. */
export interface MoveReckonedEvent {
  type: "MoveReckoned";
  text: string;
  character: string;
  name: string;
  cost: number;
  unit: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface NotesWrittenEvent {
  type: "NotesWritten";
  text: string;
  character: string;
  name: string;
  notes: string;
  gm_only?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export type Nothing = Record<string, never>;

/** Make NPCs from the bestiary's `opponent`, or from just a `name` and `health`. Several are numbered. */
export interface NpcAddArgs {
  opponent?: string | null;
  name?: string | null;
  health?: number | null;
  count?: number;
  hidden?: boolean;
}

/** A standing correction to a number that the rules work out. */
export interface NumberAdjustedEvent {
  type: "NumberAdjusted";
  text: string;
  character: string;
  name: string;
  target: string;
  amount: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `outcomes` is empty where they hang on numbers that this seat may not know. */
export interface Odds {
  roll: string;
  parts: Working[];
  against: Working[];
  opposed: boolean;
  outcomes: OutcomeChance[];
  exact: boolean;
}

/** Send `command` with `args`, the `character`, and whichever arguments in `takes` the user gives. */
export interface Offer {
  name: string;
  command: string;
  args: Record<string, unknown>;
  takes: ("target" | "field" | "inputs" | "against" | "modifier" | "switches" | "audience" | "label" | "by" | "to")[];
  text?: string;
  group?: string;
  summary?: string;
  cost?: string;
  why_not?: string;
  aims_at?: "enemy" | "ally" | "anyone";
  reach?: number;
  fields?: string[];
  form?: string;
  odds?: string;
}

/** Sent whenever the seats that are connected change. */
export interface OnlineFrame {
  type: "online";
  seats: string[];
}

export interface OptionFacts {
  name: string;
  text: string;
  default: number | boolean;
  lowest: number;
  highest: number;
}

/** Set a table option, from now on. The `rules` query lists them. */
export interface OptionSetArgs {
  option: string;
  value: number | boolean;
}

export interface OptionSetEvent {
  type: "OptionSet";
  text: string;
  option: string;
  value: number | boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface OutcomeChance {
  name: string;
  success: boolean;
  per_mille: number;
}

/** Add or change content from now on. Give the `pack` as a map, or a TOML, YAML or JSON file's `text`. With a `section`, such as weapons, the `text` is a table in CSV or TSV, with a column for each field. `columns` names those fields where the headings do not, with "" for a column to leave out. */
export interface PackLoadArgs {
  pack?: Record<string, unknown> | null;
  text?: string | null;
  filename?: string;
  section?: string | null;
  columns?: string[] | null;
}

export interface PackLoadedEvent {
  type: "PackLoaded";
  text: string;
  name: string;
  entries: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The kinds of table that `pack.load` takes as its `section`. With a table's `text`, it also gives the `likeliest` for its headings, if any knows two of them. */
export interface PackSectionsQuery {
  text?: string;
}

export interface PackSize {
  entries: number;
}

/** A `section` of the homebrew, or with `built_in` of all content, as a table that `pack.load` reads. A cell that a spreadsheet would take for a formula has an apostrophe before it. */
export interface PackTableQuery {
  section: string;
  format?: "csv" | "tsv";
  built_in?: boolean;
}

/** What `pack.load` would make of a table: the field of each column, and each row's fault if it has one. A column with an unknown heading is left out here. To load the table so, send its `columns`. */
export interface PackTryQuery {
  section: string;
  text: string;
  columns?: string[] | null;
}

/** One `sheet` of an xlsx file, whose `data` is in base64, as TSV for `pack.load`. By default it is the sheet that is named like the `section`, or else the first. */
export interface PackWorkbookQuery {
  data: string;
  sheet?: string | null;
  section?: string | null;
}

export interface PageAttachedEvent {
  type: "PageAttached";
  text: string;
  page: string;
  encounter: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** `words` is its folder. */
export interface PageFiledEvent {
  type: "PageFiled";
  text: string;
  page: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface PageFound {
  page: string;
  excerpt: string;
}

export interface PageList {
  pages: PageListed[];
}

/** The pages that this seat may read, oldest first. A GM may look `as_seat`. */
export interface PageListQuery {
  as_seat?: string | null;
}

export interface PageListed {
  page: string;
  title: string;
  folder: string;
  author: string;
  shared: string[] | null;
  version: number;
  encounter?: string;
}

export interface PagePicture {
  picture: string;
}

export interface PageRead {
  page: string;
  title: string;
  folder: string;
  author: string;
  shared: string[] | null;
  version: number;
  encounter?: string;
  text: string;
}

/** A page as it now is. Its `text` is Markdown. */
export interface PageReadQuery {
  page: string;
}

export interface PageSaved {
  page: string;
}

/** The pages whose title, folder and text hold every word of `search`. Ask until there is no `next`. */
export interface PageSearchQuery {
  search: string;
  start?: number;
}

/** Show a page, as it is now and will be, to just the seats in `to`: by default everyone. An empty list makes it private again. This is for its author and the GMs. */
export interface PageShareArgs {
  page: string;
  to?: string[] | null;
}

/** From now on its readers are its author, the GMs and the seats in `to`; with None, everyone. */
export interface PageSharedEvent {
  type: "PageShared";
  text: string;
  page: string;
  to?: string[] | null;
  names?: string[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Its `words` are left out of live commits and of the log's pages: ask `page.read`. */
export interface PageTextSetEvent {
  type: "PageTextSet";
  text: string;
  page: string;
  length?: number;
  pictures?: PagePicture[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** For those who could read it until now. */
export interface PageUnsharedEvent {
  type: "PageUnshared";
  text: string;
  page: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Stop serving a page and all its drafts. The chain still verifies. This is final. */
export interface PageWithdrawArgs {
  page: string;
}

/** The text of all its commits is withdrawn; or with `before`, of those before that one. */
export interface PageWithdrawnEvent {
  type: "PageWithdrawn";
  text: string;
  page: string;
  before?: number | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Write a page in Markdown, or rewrite `page`. Until it is shared, it is for its author and the GMs. A rewrite is `stale` if the page is no longer at `version`. It stays in its `folder` unless one is given. A GM may make it the notes of an `encounter`. */
export interface PageWriteArgs {
  title: string;
  text: string;
  page?: string | null;
  folder?: string | null;
  version?: number | null;
  encounter?: string | null;
}

/** `words` is its title. */
export interface PageWrittenEvent {
  type: "PageWritten";
  text: string;
  page: string;
  again?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface PagesFound {
  found: PageFound[];
  next?: number;
}

/** One labelled step of a sum. */
export interface Part {
  label: string;
  value: number;
}

export interface PartyHealthShownEvent {
  type: "PartyHealthShown";
  text: string;
  seat: string;
  name: string;
  shown: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** To say what they did in it, insert `before` that entry. In a preview the number is provisional. */
export interface PassedTurn {
  character: string;
  round: number;
  name: string;
  before: number;
}

export interface PatchStep {
  op: "add" | "remove" | "replace";
  path: string;
  value?: unknown;
}

export interface PathFound {
  path: number[][];
  cost: number;
  left: number;
  unit: string;
}

export interface PictureList {
  pictures: PictureListed[];
  used: number;
  quota: number;
}

/** The pictures that this seat uploaded, or for a GM all of them, largest first. */
export type PictureListQuery = Record<string, never>;

export interface PictureListed {
  picture: string;
  size: number;
  shown: boolean;
  players: string[];
}

/** Send the file's next bytes as base64 `data`. After the last, send none until it is `done`. */
export interface PictureNextQuery {
  data?: string;
}

export interface PicturePiece {
  data: string;
  pieces: number;
}

/** One `piece`, from 0, of a WebP that this seat uploaded, or that its view shows now or `at` a commit. */
export interface PictureReadQuery {
  picture: string;
  piece?: number;
  at?: number | null;
}

/** Free a picture's room, for good. A player removes their own upload, and a GM anyone's. */
export interface PictureRemoveQuery {
  picture: string;
}

/** Begin to upload a PNG, JPEG or WebP file of `size` bytes. A `portrait` is kept small. */
export interface PictureStartQuery {
  size: number;
  portrait?: boolean;
}

export interface PictureUploaded {
  picture: string;
  width: number;
  height: number;
}

export interface Placing {
  character: string;
  name: string;
  position: number;
  rank?: number[];
}

/** A command, without its `character`. */
export interface PlayedAction {
  name: string;
  args?: Record<string, unknown>;
}

/** `mark` is in the purposes of its dice, to keep them from another turn's. */
export interface PlayedTurn {
  character: string;
  round: number;
  actions?: PlayedAction[];
  mark?: number;
}

export interface Points {
  label: string;
  left: number;
  of: number;
}

export interface PortraitSetEvent {
  type: "PortraitSet";
  text: string;
  character: string;
  name: string;
  picture?: string | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface Position {
  seq: number;
  hash: string;
}

export interface PossessionView {
  id: string;
  name: string;
  text: string;
  figures: string;
  summary: string;
  count: number;
  equipped: boolean;
}

export interface Possessions {
  items: string[];
}

export interface PreparedView {
  name: string;
  characters: string[];
}

/** What a command would do: its events up to the first die, what it would strike, and which values change. A check's or an attack's odds are in its `TargetReckoned`. It is refused as the command would be, except that dependents are listed rather than refused. */
export interface PreviewQuery {
  name: string;
  args?: Record<string, unknown>;
  anyway?: boolean;
}

/** `seqs` is what to send as `expect`. `struck` and `restored` put the first 200 of each into words. */
export interface Previewed {
  events: GameEvent[];
  rolls: boolean;
  seqs: number[];
  struck: Affected[];
  restored: Affected[];
  changes: ValueChange[];
  changed?: number[];
  dropped?: number[];
  missed_turns?: MissedTurn[];
  revision?: RevisionReport;
}

/** Sent now and then while the command or query with the id `call` works through much of the log. */
export interface ProgressFrame {
  type: "progress";
  call: string;
  percent: number;
}

export interface ProposedAction {
  name: string;
  args: Record<string, unknown>;
  words: string;
  chance?: number;
}

export interface ProposedTurn {
  character: string;
  tactic: "nearest" | "weakest" | "hold" | "wait";
  words: string;
  actions: ProposedAction[];
}

/** Ask about the table, and change nothing. */
export interface QueryFrame {
  type: "query";
  id: string;
  name: string;
  args?: Record<string, unknown>;
}

export interface Reach {
  urls: string[];
}

/** For whoever typed in dice: those that no roll took, and those that the server had to draw. */
export interface RealDiceNotedEvent {
  type: "RealDiceNoted";
  text: string;
  unused?: TypedDie[];
  drawn?: DrawnInstead[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** With `corrected`, it names the NPC for players, who do not see the correction itself. */
export interface ReasonGivenEvent {
  type: "ReasonGiven";
  text: string;
  corrected?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Take back an undo or a rewind, by default the newest still in force. The dice are as they were. It is refused if what they rested on has changed. With `keep_later`, that is decided again instead. */
export interface RedoArgs {
  seq?: number | null;
  keep_later?: boolean;
  force?: number[];
  expect?: number[] | null;
}

export interface RedoneEvent {
  type: "Redone";
  text: string;
  seq: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Carry out a player's request, with any `args` merged over its own. The other arguments are as for `undo`, which removes the whole entry. */
export interface RequestApproveArgs {
  request: string;
  with_dependents?: boolean;
  keep_later?: boolean;
  force?: number[];
  expect?: number[] | null;
  args?: Record<string, unknown>;
}

/** Turn a request down, or take back one's own. */
export interface RequestDeclineArgs {
  request: string;
}

/** A player's command that waits for the GM. */
export interface RequestMadeEvent {
  type: "RequestMade";
  text: string;
  request: string;
  summary: string;
  command: string;
  args: Record<string, unknown>;
  faces?: number[];
  typed?: TypedDie[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface RequestSettledEvent {
  type: "RequestSettled";
  text: string;
  request: string;
  summary: string;
  approved: boolean;
  lapsed?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface RequestView {
  seq: number;
  seat: string;
  summary: string;
  command: string;
  args: Record<string, unknown>;
}

/** These characters rest while the clock moves on. */
export interface RestArgs {
  characters: string[];
  hours?: number;
}

export interface RestedEvent {
  type: "Rested";
  text: string;
  character: string;
  name: string;
  hours: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ResultFrame {
  type: "result";
  id: string;
  result: Record<string, unknown>;
}

/** Edit the past, and decide what followed again, each entry in its place and on its own dice. An entry that can no longer happen is dropped, unless it is in `force`. An edit that cannot be made is refused. `expect` is a preview's `seqs`. One `undo` takes all of it back. */
export interface ReviseArgs {
  edits: Edit[];
  force?: number[];
  expect?: number[] | null;
  reason?: string;
  share_reason?: boolean;
}

/** `changed` are the later entries whose outcome is now different; `dropped` could no longer happen. */
export interface Revised {
  changed: number[];
  dropped: number[];
  missed_turns: MissedTurn[];
  passed_turns: PassedTurn[];
}

/** What a change to the past did to the characters that one seat plays. */
export interface RevisionFeltEvent {
  type: "RevisionFelt";
  text: string;
  seat: string;
  changes: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The lists in words hold their first 200. With `unknown_from`, all holds only up to that entry. */
export interface RevisionReport {
  changed: number[];
  dropped: number[];
  missed_turns: MissedTurn[];
  passed_turns: PassedTurn[];
  summary: string;
  edited: number[];
  unchanged: number;
  entries: EntryChange[];
  refused: EntryRefused[];
  corrections: LaterCorrection[];
  unknown_from?: number;
}

export interface Reward {
  characters: string[];
  amount: number;
}

/** What `aftermath.award` gives by default. */
export interface RewardView {
  total: number;
  each: number;
  characters: string[];
}

/** Leave standing exactly the game commits that stood at one point, and the notes written since. Give one of `to` (a commit, which stays), `bookmark`, or `start_of` this turn, round or encounter. */
export interface RewindArgs {
  to?: number | null;
  bookmark?: string | null;
  start_of?: "turn" | "round" | "encounter" | null;
  expect?: number[] | null;
  reason?: string;
  share_reason?: boolean;
}

/** Roll dice. With `gm`, only the roller and the GMs see it; with `blind`, only the GMs. `@Agility` in the dice is a number of `character`, by default the roller's only one. */
export interface RollArgs {
  dice: string;
  audience?: "everyone" | "gm" | "blind";
  character?: string | null;
}

/** A roll. An amend matches rolls by `purpose` to reuse their dice; `about` describes it to a reader. */
export interface RollMadeEvent {
  type: "RollMade";
  text: string;
  purpose: string;
  formula: string;
  dice: Die[];
  total: number;
  about?: string;
  outcome?: string;
  character?: string;
  name?: string;
  own_modifier?: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface RolledBlindEvent {
  type: "RolledBlind";
  text: string;
  about: string;
  name?: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface RoundStartedEvent {
  type: "RoundStarted";
  text: string;
  round: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface RowTried {
  row: number;
  name: string;
  cells: string[];
  changes: boolean;
  fault?: string;
}

export interface RuleOverriddenEvent {
  type: "RuleOverridden";
  text: string;
  rule: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface Rules {
  title: string;
  options: OptionFacts[];
  content: Record<string, Record<string, unknown>[]>;
  screens?: Screens;
  kinds: Record<string, string>;
}

/** The table's options and all its content, by shelf. Ask again when the view's `homebrew` changes. */
export type RulesQuery = Record<string, never>;

/** Some cells side by side in a row, from `column` rightwards. */
export interface Run {
  row: number;
  column: number;
  length?: number;
}

export interface SaidEvent {
  type: "Said";
  text: string;
  to?: string[];
  emote?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
  seat?: string;
  speaker?: string;
}

export interface SampleFight {
  winner: string | null;
  rounds: SampleRound[];
}

export interface SampleRound {
  round: number;
  lines: string[];
}

/** Talk, or with `to`, whisper to those seats and the GMs. Each `[[1d6]]` in the text is rolled. `character` is as for `roll`. */
export interface SayArgs {
  text: string;
  to?: string[] | null;
  emote?: boolean;
  character?: string | null;
}

/** The builder makes a `GenericFile` from `groups` and `feats`. */
export interface Screens {
  title: string;
  text: string;
  groups: BuilderGroup[];
  feats: BuilderFeat[];
  ready_made: Record<string, unknown>[];
  callable: string[];
  grants: Grant[];
  outcomes: Record<string, boolean>;
}

/** Let a seat, such as an overlay's, see the health of everyone on the side `party` who is not hidden. */
export interface SeatHealthArgs {
  seat: string;
  shown?: boolean;
}

/** Make a seat, and the token that takes it. A name that is taken gets a number. */
export interface SeatInviteArgs {
  name: string;
  role: "gm" | "player" | "spectator";
}

export interface SeatInvitedEvent {
  type: "SeatInvited";
  text: string;
  seat: string;
  name: string;
  role: "gm" | "player" | "spectator";
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** A seat's present token, to show its link again. */
export interface SeatLinkQuery {
  seat: string;
}

/** Give a seat a new token and end the old one. This also brings a revoked seat back. */
export interface SeatReissueArgs {
  seat: string;
}

export interface SeatReissuedEvent {
  type: "SeatReissued";
  text: string;
  seat: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** End a seat's token, and its connections. */
export interface SeatRevokeArgs {
  seat: string;
}

export interface SeatRevokedEvent {
  type: "SeatRevoked";
  text: string;
  seat: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface SeatView {
  name: string;
  role: "gm" | "player" | "spectator";
  revoked: boolean;
}

export interface SectionFacts {
  section: string;
  usual: string[];
  fields: string[];
}

export interface Sections {
  sections: SectionFacts[];
  likeliest?: string;
}

export interface SeedRevealedEvent {
  type: "SeedRevealed";
  text: string;
  generation: number;
  which: "open" | "secret";
  seed: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The hashes of the seeds that dice are drawn from, until the next `SeedsCommitted`. */
export interface SeedsCommittedEvent {
  type: "SeedsCommitted";
  text: string;
  generation: number;
  open: string;
  secret: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface Seqs {
  seqs: number[];
}

export type ServerFrame =
  | CreatedFrame
  | WelcomeFrame
  | CommitFrame
  | AckFrame
  | ResultFrame
  | OnlineFrame
  | ProgressFrame
  | ErrorFrame;

export interface SessionClosed {
  session: number;
  backup?: string;
  warning?: string;
}

/** End the game session, with a new title if wanted. The dice are revealed and a backup is written. */
export interface SessionEndArgs {
  title?: string | null;
}

export interface SessionEndedEvent {
  type: "SessionEnded";
  text: string;
  number: number;
  title: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface SessionNumber {
  session: number;
}

/** Begin a game session. */
export interface SessionStartArgs {
  title: string;
}

export interface SessionStartedEvent {
  type: "SessionStarted";
  text: string;
  number: number;
  title: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface SessionView {
  number: number;
  title: string;
  start: number;
  end: number | null;
}

export type Sheet =
  | HigherPowerSheet
  | FalloutSheet;

export interface SheetFeat {
  name: string;
  text: string;
}

export interface SheetGroup {
  name: string;
  lines: SheetLine[];
}

/** Its value is under `name` in the sheet's `values`, and so is its working in `character.values`. */
export interface SheetLine {
  name: string;
  kind: "number" | "formula" | "pool" | "choice" | "flag" | "text";
  short?: string;
  text?: string;
  options?: string[];
  change?: Offer;
}

export interface SheetRead {
  sheets: string[];
  sheet: string;
  text: string;
}

export interface ShownCommand {
  name: string;
  args: Record<string, unknown>;
}

export interface ShownPart {
  label: string;
  value: number;
}

export interface ShownValue {
  key: string;
  name: string;
  group: string;
  total: number;
  parts: ShownPart[];
}

export interface SideChosenEvent {
  type: "SideChosen";
  text: string;
  character: string;
  name: string;
  side: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** What a change to the past came to, for the GMs. `edited` are the entries that were named in it. */
export interface StoryRevisedEvent {
  type: "StoryRevised";
  text: string;
  summary: string;
  edited?: number[];
  changed?: number[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface SystemListed {
  id: string;
  title: string;
}

/** The games that this server plays. */
export type SystemsListHostCall = Record<string, never>;

/** This table began as a fork or an import, and the commits before this one are copies. */
export interface TableCopiedEvent {
  type: "TableCopied";
  text: string;
  name: string;
  how: "fork" | "import";
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Delete a table and its log for good. Its backups in the data folder stay. */
export interface TableDeleteHostCall {
  table: string;
}

export interface TableForkedEvent {
  type: "TableForked";
  text: string;
  at: number;
  name: string;
  table: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** A table's GMs, the first one first. */
export interface TableGmsHostCall {
  table: string;
}

/** The token of a table's first GM, or of the GM in `seat`. With `reissue`, a new one ends the old. */
export interface TableLinkHostCall {
  table: string;
  reissue?: boolean;
  seat?: string | null;
}

export interface TableListed {
  table: string;
  name: string;
  system: string;
  created: number;
  seq: number;
  copied?: string;
}

export interface TableOpenedEvent {
  type: "TableOpened";
  text: string;
  name: string;
  system: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Give the table a new name. Every link keeps working. */
export interface TableRenameArgs {
  name: string;
}

/** Give a table a new name, as its GM can. */
export interface TableRenameHostCall {
  table: string;
  name: string;
}

export interface TableRenamedEvent {
  type: "TableRenamed";
  text: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface TableTried {
  headings: string[];
  columns: string[];
  faults: string[];
  rows: RowTried[];
}

export interface TableView {
  name: string;
  system: string;
}

export interface TableWritten {
  text: string;
  filename: string;
}

export interface Tables {
  tables: TableListed[];
}

/** Every table on this server's store, oldest first. */
export type TablesListHostCall = Record<string, never>;

export interface TacticChosenEvent {
  type: "TacticChosen";
  text: string;
  character: string;
  name: string;
  tactic: "nearest" | "weakest" | "hold" | "wait";
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The number to roll at or under. With no `chance`, it is a subtotal that leaves out secret parts. */
export interface TargetReckonedEvent {
  type: "TargetReckoned";
  text: string;
  character: string;
  name: string;
  about: string;
  parts: Part[];
  total: number;
  chance?: number | null;
  critical_chance?: number | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Stop serving a commit's chat text, labels and reasons. The chain still verifies. This is final. */
export interface TextWithdrawArgs {
  seq: number;
}

export interface TextWithdrawnEvent {
  type: "TextWithdrawn";
  text: string;
  seq: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** An `unseen` thing was dropped by someone hidden, and shows only once they do. */
export interface ThingDroppedEvent {
  type: "ThingDropped";
  text: string;
  character: string;
  name: string;
  encounter: string;
  thing: string;
  thing_name: string;
  at: number[];
  unseen?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ThingTakenEvent {
  type: "ThingTaken";
  text: string;
  character: string;
  name: string;
  encounter: string;
  thing: string;
  thing_name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface ThingView {
  name: string;
  at: number[];
  character: string | null;
}

export interface TokenLiftedEvent {
  type: "TokenLifted";
  text: string;
  character: string;
  name: string;
  encounter: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** The `path` begins where they stood. */
export interface TokenMovedEvent {
  type: "TokenMoved";
  text: string;
  character: string;
  name: string;
  encounter: string;
  path: number[][];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface TokenPlacedEvent {
  type: "TokenPlaced";
  text: string;
  character: string;
  name: string;
  encounter: string;
  at: number[];
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface Total {
  total?: number;
}

/** Move whoever is acting to just `after` someone yet to act this round, by default the last of them. */
export interface TurnDelayArgs {
  after?: string | null;
}

export interface TurnDelayedEvent {
  type: "TurnDelayed";
  text: string;
  character: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** End the present turn. Those who cannot act are passed over, and their conditions count down. */
export type TurnEndArgs = Record<string, never>;

export interface TurnEndedEvent {
  type: "TurnEnded";
  text: string;
  character: string;
  name: string;
  skipped?: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Play and end the turn of whoever is acting, by their own tactic or by this `tactic`. With `character`, it is refused if the turn has passed to someone else. With `all_npcs` it goes on until the turn is a player's, or no foe is left. Its deed lists what was done as `turns`, which a revision keeps to: change those, or give a `tactic` to have them chosen again. */
export interface TurnPlayArgs {
  tactic?: "nearest" | "weakest" | "hold" | "wait" | null;
  character?: string | null;
  all_npcs?: boolean;
  turns?: PlayedTurn[];
}

/** What `turn.play` would do, if nobody falls and no die brings a mishap. It draws no die. */
export interface TurnProposeQuery {
  tactic?: "nearest" | "weakest" | "hold" | "wait" | null;
}

export interface TurnStartedEvent {
  type: "TurnStarted";
  text: string;
  character: string;
  name: string;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface TurnsPlayed {
  played: string[];
}

/** A real die, for a roll with this `purpose` alone. `dice.needed` lists the purposes of a command. */
export interface TypedDie {
  purpose: string;
  face: number;
  sides?: number | null;
  step?: number | null;
}

/** Strike a commit, by default the newest that stands. Undoing an amend or a revision takes it back. What depends on it is struck too `with_dependents`, or decided again with `keep_later`; `force` is then as for `revise`. With `whole_entry`, an amended entry goes altogether. A player may undo only a commit of their own that rolled no dice and has no dependents. `expect` is a preview's `seqs`: if the list has changed since, the undo is refused as stale. */
export interface UndoArgs {
  seq?: number | null;
  with_dependents?: boolean;
  keep_later?: boolean;
  force?: number[];
  whole_entry?: boolean;
  expect?: number[] | null;
  reason?: string;
  share_reason?: boolean;
}

/** Ask the GM to undo an entry, by default the newest of one's own. It lapses if the entry is struck. */
export interface UndoRequestArgs {
  seq?: number | null;
  reason?: string;
}

export interface Uploading {
  done?: PictureUploaded;
}

export interface ValueChange {
  label: string;
  was: string;
  now: string;
}

/** The account of a correction. The event beside it makes the change. */
export interface ValueCorrectedEvent {
  type: "ValueCorrected";
  text: string;
  character: string;
  name: string;
  value: string;
  was: number;
  now: number;
  corrects?: number | null;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface Values {
  values: ShownValue[];
}

/** Other events of the commit give the XP. */
export interface VictoryRewardedEvent {
  type: "VictoryRewarded";
  text: string;
  name: string;
  each: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface View {
  table: TableView;
  seats: Record<string, SeatView>;
  sessions: SessionView[];
  requests: Record<string, RequestView>;
  characters: Record<string, CharacterView>;
  encounter: EncounterView | null;
  map: MapView | null;
  aftermath?: AftermathView | null;
  clock: ClockView;
  options: Record<string, number | boolean>;
  homebrew: Record<string, Record<string, string>>;
  sees_party?: string[];
  bookmarks?: Record<string, number>;
  prepared?: Record<string, PreparedView>;
  prepared_maps?: Record<string, MapView>;
  prepared_loot?: Record<string, LootView[]>;
  board?: Board;
}

/** This seat's view, now or just after commit `at`, with the rights of then. A GM may look `as_seat`. */
export interface ViewQuery {
  at?: number | null;
  as_seat?: string | null;
}

export interface Waiting {
  request: string;
}

export interface WelcomeFrame {
  type: "welcome";
  table: string;
  seat: string;
  role: "gm" | "player" | "spectator";
  seq: number;
  hash: string;
  view: View;
  online: string[];
  reset?: boolean;
}

export interface Working {
  label: string;
  value: number;
}

/** What a bystander sees of a hit whose figures would give away the victim's armor. */
export interface WoundSeenEvent {
  type: "WoundSeen";
  text: string;
  character: string;
  name: string;
  hurt: string;
  harmed: boolean;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

export interface Written {
  sheet: Record<string, unknown>;
  text: string;
}

export interface XPAwardedEvent {
  type: "XPAwarded";
  text: string;
  character: string;
  name: string;
  amount: number;
  words?: string;
  withdrawn?: boolean;
  audience?: string[];
  detail?: boolean;
}

/** Give each of these characters this much XP. */
export interface XpAwardArgs {
  characters: string[];
  amount: number;
}
