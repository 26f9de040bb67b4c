"""The systems that every race has, in order. Modes, mods and tools add theirs in their `register`."""

from systems.ai import (
    aiming,
    approaches,
    attacks,
    cool_down,
    defence,
    goals,
    grudges,
    orders,
    pace,
    pitting,
    throttle,
    traffic,
)
from systems.audio import cues, engines, fight, hearing, mod_sounds, ride, rumble
from systems.camera import follow, shake, trackside
from systems.input import commands
from systems.physics import (
    assists,
    bike_contacts,
    boost,
    brakes,
    closing,
    draft,
    engine,
    grip,
    ground_contacts,
    hindrance,
    instruments,
    integrator,
    motion,
    pedals,
    prop_contacts,
    steering,
    suspension,
    wear,
    wheelspin,
)
from systems.render import arrivals
from systems.render.effects import blows, emitters, flattening, trails
from systems.render.hud import bulletins, fight_news, news
from systems.render.riders import animation
from systems.road import neighbours, props, ribbon
from systems.rules import (
    crashes,
    departures,
    guards,
    harm,
    perks,
    pit,
    progress,
    race_control,
    recovery,
    rewards,
    sparks,
    standings,
    strategy,
    strikes,
    tally,
    watchdog,
    weapons,
)
from systems.schedule import Phase, Schedule, System

AT_30_HZ, AT_20_HZ, AT_10_HZ, AT_2_HZ = 4, 6, 12, 60


def add_simulation(schedule: Schedule) -> None:
    schedule.add_system(departures.see_riders_off, Phase.INPUT)
    schedule.add_system(race_control.run_clock, Phase.INPUT)
    schedule.add_system(cool_down.cover_for_absentees, Phase.INPUT)
    schedule.add_system(commands.command_from_controls, Phase.INPUT)

    schedule.add_system(neighbours.find_neighbours, Phase.AI, every=AT_20_HZ)
    schedule.add_system(pace.misjudge_bends, Phase.AI, every=AT_10_HZ)
    schedule.add_system(grudges.stalk, Phase.AI, every=AT_10_HZ)
    schedule.add_system(pace.choose_speeds, Phase.AI, every=AT_30_HZ)
    schedule.add_system(pitting.plan_pit_stops, Phase.AI, every=AT_10_HZ)
    schedule.add_system(approaches.start_approaches, Phase.AI, every=AT_10_HZ)
    schedule.add_system(goals.choose_goals, Phase.AI, every=AT_30_HZ)
    schedule.add_system(approaches.pursue, Phase.AI, every=AT_20_HZ)
    schedule.add_system(cool_down.pull_over, Phase.AI, every=AT_10_HZ)
    schedule.add_system(traffic.read_traffic, Phase.AI)
    schedule.add_system(aiming.steer_rivals, Phase.AI, every=AT_30_HZ)
    schedule.add_system(throttle.work_pedals, Phase.AI, every=AT_30_HZ)
    schedule.add_system(throttle.reset_when_lost, Phase.AI, every=AT_10_HZ)
    schedule.add_system(attacks.attack, Phase.AI, every=AT_20_HZ)
    schedule.add_system(defence.keep_watch, Phase.AI, every=AT_10_HZ)
    schedule.add_system(defence.defend, Phase.AI, every=2)
    schedule.add_system(orders.follow_orders, Phase.AI)

    schedule.add_system(suspension.suspend, Phase.SUSPENSION)
    schedule.add_system(grip.size_friction_circle, Phase.SUSPENSION)

    schedule.add_system(pedals.read_pedals, Phase.DRIVE)
    schedule.add_system(closing.assist_closing, Phase.DRIVE)
    schedule.add_system(hindrance.hinder_fighters, Phase.DRIVE)
    schedule.add_system(assists.watch_bends, Phase.DRIVE, every=AT_20_HZ)
    schedule.add_system(assists.assist_braking, Phase.DRIVE)
    schedule.add_system(assists.assist_cornering, Phase.DRIVE)
    schedule.add_system(assists.control_traction, Phase.DRIVE)
    schedule.add_system(boost.burn_boost, Phase.DRIVE)
    schedule.add_system(draft.draft, Phase.DRIVE, every=AT_10_HZ)
    schedule.add_system(engine.drive, Phase.DRIVE)
    schedule.add_system(brakes.brake, Phase.DRIVE)

    schedule.add_system(steering.steer, Phase.GRIP)
    schedule.add_system(grip.grip_road, Phase.GRIP)
    schedule.add_system(wheelspin.spin_rear_tyres, Phase.GRIP, every=AT_30_HZ)
    schedule.add_system(wear.wear_tyres, Phase.GRIP, every=AT_10_HZ)
    schedule.add_system(wear.heat_brakes, Phase.GRIP, every=AT_10_HZ)
    schedule.add_system(instruments.lean, Phase.GRIP)
    schedule.add_system(instruments.shift_gears, Phase.GRIP, every=AT_20_HZ)

    schedule.add_system(integrator.integrate, Phase.MOTION)
    schedule.add_system(bike_contacts.collide_bikes, Phase.MOTION)
    schedule.add_system(prop_contacts.collide_props, Phase.MOTION)
    schedule.add_system(ground_contacts.bottom_out, Phase.MOTION)
    schedule.add_system(ground_contacts.tumble, Phase.MOTION)
    schedule.add_system(motion.move, Phase.MOTION)
    schedule.add_system(suspension.move_platforms, Phase.MOTION)
    schedule.add_system(props.move_props, Phase.MOTION)
    schedule.add_system(ribbon.follow_road, Phase.MOTION)

    schedule.add_system(guards.raise_guards, Phase.COMBAT)
    schedule.add_system(strikes.run_strikes, Phase.COMBAT, name="kick")  # as mods know it
    schedule.add_system(defence.notice_swings, Phase.COMBAT, on_events=True)
    schedule.add_system(grudges.bear_grudges, Phase.COMBAT, on_events=True)
    schedule.add_system(harm.suffer_slams, Phase.COMBAT, on_events=True)
    schedule.add_system(harm.suffer_bumps, Phase.COMBAT, on_events=True)
    schedule.add_system(harm.suffer_impacts, Phase.COMBAT, on_events=True)
    schedule.add_system(sparks.report_impacts, Phase.COMBAT)
    schedule.add_system(perks.hang_on, Phase.COMBAT)
    schedule.add_system(crashes.judge_crashes, Phase.COMBAT)
    schedule.add_system(rewards.reward_fighters, Phase.COMBAT, on_events=True)
    schedule.add_system(weapons.lay_weapons, Phase.COMBAT, every=AT_10_HZ)
    schedule.add_system(weapons.drop_weapons, Phase.COMBAT, every=AT_30_HZ)
    schedule.add_system(weapons.pick_up_weapons, Phase.COMBAT, every=2)
    schedule.add_system(harm.steady, Phase.COMBAT, every=AT_20_HZ)
    schedule.add_system(draft.reward_close_passes, Phase.COMBAT, every=AT_20_HZ)

    schedule.add_system(progress.earn_gates, Phase.PROGRESS)
    schedule.add_system(progress.watch_course, Phase.PROGRESS, every=AT_20_HZ)
    schedule.add_system(standings.time_gaps, Phase.PROGRESS, on_events=True)
    schedule.add_system(standings.rank, Phase.PROGRESS, every=AT_20_HZ)
    schedule.add_system(pit.service, Phase.PROGRESS, every=AT_10_HZ)
    schedule.add_system(strategy.weigh_stops, Phase.PROGRESS, every=AT_2_HZ)
    schedule.add_system(cool_down.relieve_finishers, Phase.PROGRESS, on_events=True)
    schedule.add_system(race_control.call_outcome, Phase.PROGRESS, every=AT_20_HZ)

    schedule.add_system(recovery.notice_lost, Phase.RECOVERY, every=AT_20_HZ)
    schedule.add_system(watchdog.watch_for_stalls, Phase.RECOVERY, every=AT_10_HZ)
    schedule.add_system(recovery.recover, Phase.RECOVERY)
    schedule.add_system(throttle.start_afresh, Phase.RECOVERY, on_events=True)
    schedule.add_system(tally.tally_riding, Phase.RECOVERY, every=AT_10_HZ)
    schedule.add_system(tally.tally_events, Phase.RECOVERY, on_events=True)


# What an online client runs for its own bike and the nearest. The host's word sets the rest.
PREDICTED: set[System] = {
    *(race_control.run_clock, suspension.suspend, grip.size_friction_circle, pedals.read_pedals),
    *(closing.assist_closing, hindrance.hinder_fighters, assists.watch_bends, assists.assist_braking),
    *(assists.assist_cornering, assists.control_traction, boost.burn_boost, engine.drive, brakes.brake),
    *(steering.steer, grip.grip_road, wheelspin.spin_rear_tyres, instruments.lean, instruments.shift_gears),
    *(integrator.integrate, bike_contacts.collide_bikes, prop_contacts.collide_props),
    *(ground_contacts.bottom_out, ground_contacts.tumble, motion.move, props.move_props, ribbon.follow_road),
    *(guards.raise_guards, strikes.run_strikes, sparks.report_impacts),
}


def add_sound(schedule: Schedule, play: System | None, shake_pads: System | None) -> None:
    schedule.add_system(engines.rev_engines, Phase.AUDIO)
    schedule.add_system(engines.voice_engines, Phase.AUDIO)
    schedule.add_system(ride.voice_ride, Phase.AUDIO)
    schedule.add_system(fight.voice_wind_ups, Phase.AUDIO)
    schedule.add_system(fight.cue_fights, Phase.AUDIO)
    schedule.add_system(mod_sounds.voice_mods, Phase.AUDIO)
    schedule.add_system(cues.count_down, Phase.AUDIO)
    schedule.add_system(cues.cue_events, Phase.AUDIO)
    if play is not None:
        schedule.add_system(play, Phase.AUDIO)
    schedule.add_system(hearing.forget_tones, Phase.AUDIO)
    if shake_pads is not None:
        schedule.add_system(rumble.feel_ride, Phase.AUDIO)
        schedule.add_system(shake_pads, Phase.AUDIO)


def add_view(schedule: Schedule, draw_scene: System, draw_hud: System) -> None:
    schedule.add_system(arrivals.meet_riders, Phase.CAMERA)
    schedule.add_system(follow.follow_bikes, Phase.CAMERA)
    schedule.add_system(trackside.watch_from_posts, Phase.CAMERA)
    schedule.add_system(shake.shake_cameras, Phase.CAMERA)

    schedule.add_system(animation.animate_riders, Phase.RENDER)
    schedule.add_system(emitters.move_particles, Phase.RENDER)
    schedule.add_system(emitters.burst_on_hits, Phase.RENDER)
    schedule.add_system(blows.fade_flashes, Phase.RENDER)
    schedule.add_system(blows.burst_on_blows, Phase.RENDER)
    schedule.add_system(trails.trail_from_bikes, Phase.RENDER)
    schedule.add_system(flattening.flatten_scenery, Phase.RENDER)
    schedule.add_system(draw_scene, Phase.RENDER)
    schedule.add_system(news.time_splits, Phase.RENDER)
    schedule.add_system(news.gather_news, Phase.RENDER)
    schedule.add_system(bulletins.post_bulletins, Phase.RENDER)
    schedule.add_system(fight_news.call_out_fights, Phase.RENDER)
    schedule.add_system(fight_news.follow_takedowns, Phase.RENDER)
    schedule.add_system(draw_hud, Phase.RENDER)


def add_sketches(schedule: Schedule, gather: System, draw: System) -> None:
    """What mods draw. It goes after `add_view`, so that it is on top of the HUD."""
    schedule.add_system(gather, Phase.CAMERA)
    schedule.add_system(draw, Phase.RENDER)
