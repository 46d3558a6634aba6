// Every stage. One that the integrator runs must be listed here.
#pragma once

#include <variant>

#include "wavefront/stages/film/accumulate.h"
#include "wavefront/stages/film/adaptive_aa.h"
#include "wavefront/stages/film/adaptive_blur.h"
#include "wavefront/stages/film/resolve.h"
#include "wavefront/stages/generate/generate.h"
#include "wavefront/stages/intersect/intersect.h"
#include "wavefront/stages/look/apply_occlusion.h"
#include "wavefront/stages/look/outline.h"
#include "wavefront/stages/look/sample_occlusion.h"
#include "wavefront/stages/medium/fog.h"
#include "wavefront/stages/medium/media.h"
#include "wavefront/stages/photons/gather_photons.h"
#include "wavefront/stages/photons/store_photons.h"
#include "wavefront/stages/radiosity/gather_rays.h"
#include "wavefront/stages/reflect_refract/disperse.h"
#include "wavefront/stages/reflect_refract/reflect_refract.h"
#include "wavefront/stages/shade/shade.h"
#include "wavefront/stages/shade/sort_hits.h"
#include "wavefront/stages/shadow/area_light.h"
#include "wavefront/stages/shadow/point_lights.h"
#include "wavefront/stages/subsurface/subsurface.h"

namespace wfrt::inline WFRT_TARGET {

using AnyStage =
    std::variant<Generate<GridSamples>, Generate<EdgeSamples>, Generate<SquareSamples>, Generate<PrepassSamples>,
                 GenerateGatherRays, GenerateSiteRays, Intersect, StoreDistances, ApplyFog, BinHits, SortHits, Shade,
                 AddPointLights, SampleAreaLight, TraceAreaSamples, ReflectRefract, PopRays, Accumulate, ReadAaSamples,
                 MarkEdges, JudgePixels, SplitSquares, PopSquares, JudgeBlur, ReduceSiteRays, Resolve, ApplyMedia,
                 Disperse, ShootPhotons, StorePhotons, GatherPhotons, AddSubsurface, SampleOcclusion, BlurOcclusion,
                 LookUpOcclusion, AddFloor, DrawOutlines>;

}  // namespace wfrt::inline WFRT_TARGET
